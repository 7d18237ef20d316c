//go:build !purego

package kernel

import "testing"

// choose sets one of the variables that select a kernel, until the test ends.
func choose(t *testing.T, variable *bool, value bool) {
	before := *variable
	*variable = value
	t.Cleanup(func() { *variable = before })
}

func TestAVX2KernelsEqualPlainGo(t *testing.T) {
	if !vectorized {
		t.Skip("this processor has no AVX2")
	}
	choose(t, &useAVX512, false)
	for name, lookUp := range map[string]bool{"computed weights": false, "looked-up weights": true} {
		t.Run(name, func(t *testing.T) {
			choose(t, &lookUpWeights, lookUp)
			compareWithPlainGo(t)
		})
	}
}

func TestAVX512KernelsEqualPlainGo(t *testing.T) {
	if !vectorized || !useAVX512 {
		t.Skip("this processor has no AVX-512")
	}
	compareWithPlainGo(t)
}

func TestHalfWidthProcessors(t *testing.T) {
	for name, c := range map[string]struct {
		signature uint32
		want      bool
	}{
		"Excavator": {0x660f01, true}, "Zen 1": {0x800f12, true}, "Zen+": {0x810f81, true},
		"Zen 2": {0x830f10, false}, "Zen 3": {0xa20f10, false}, "Zen 5": {0xb40f40, false},
		"Haswell": {0x306c3, false}, "Alder Lake": {0x90672, false},
	} {
		if got := hasHalfWidthVectors(c.signature); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
