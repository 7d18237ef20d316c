//go:build !purego

package kernel

import "testing"

func TestAVX2KernelsEqualPlainGo(t *testing.T) {
	if !vectorized {
		t.Skip("this processor has no AVX2")
	}
	before := useAVX512
	useAVX512 = false
	t.Cleanup(func() { useAVX512 = before })
	compareWithPlainGo(t)
}

func TestAVX512KernelsEqualPlainGo(t *testing.T) {
	if !vectorized || !useAVX512 {
		t.Skip("this processor has no AVX-512")
	}
	compareWithPlainGo(t)
}
