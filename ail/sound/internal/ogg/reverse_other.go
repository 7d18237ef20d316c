//go:build !amd64 || purego

package ogg

func reverseBits(dst, src []byte) { reverseBitsGeneric(dst, src) }
