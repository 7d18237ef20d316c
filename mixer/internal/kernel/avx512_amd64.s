//go:build !purego

#include "textflag.h"

// These are the AVX-512 versions of the two functions in kernel.go that take most of the time.

DATA lanes<>+0(SB)/8, $0x0706050403020100
DATA lanes<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL lanes<>(SB), RODATA|NOPTR, $16

DATA highTwice<>+0(SB)/8, $0x0706070603020302
DATA highTwice<>+8(SB)/8, $0x0f0e0f0e0b0a0b0a
GLOBL highTwice<>(SB), RODATA|NOPTR, $16

DATA zipHalves<>+0(SB)/8, $0x0b0a030209080100
DATA zipHalves<>+8(SB)/8, $0x0f0e07060d0c0504
GLOBL zipHalves<>(SB), RODATA|NOPTR, $16

DATA evensFirst<>+0(SB)/8, $0x0705030106040200
GLOBL evensFirst<>(SB), RODATA|NOPTR, $8

#define BROADCAST(value, z) \
	MOVL $value, R9; \
	VPBROADCASTD R9, z

// func lowpassAVX512(dst, src, taps []int16, stride int)
TEXT ·lowpassAVX512(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVQ taps_base+48(FP), R8
	MOVQ taps_len+56(FP), BX
	MOVQ stride+72(FP), R10
	SHLQ $6, R10 // bytes of src in two groups
	BROADCAST(0x4000, Z4)
	VBROADCASTI32X4 zipHalves<>(SB), Z5
	VPMOVZXBQ       evensFirst<>(SB), Z6

	// The two sums are as in the AVX2 version.
	LEAQ 2(SI), DX
	CMPQ R10, $64
	JEQ  groups
	LEAQ 64(SI), DX

groups:
	VMOVDQA32 Z4, Z0
	VMOVDQA32 Z4, Z1
	XORL      AX, AX
	PCALIGN   $64

taps:
	VPBROADCASTD (R8)(AX*2), Z2
	VPMADDWD     (SI)(AX*2), Z2, Z3
	VPMADDWD     (DX)(AX*2), Z2, Z2
	VPADDD       Z3, Z0, Z0
	VPADDD       Z2, Z1, Z1
	ADDQ $2, AX
	CMPQ AX, BX
	JLT  taps

	VPSRAD    $15, Z0, Z0
	VPSRAD    $15, Z1, Z1
	VPACKSSDW Z1, Z0, Z0
	VPERMQ    Z0, Z6, Z1
	CMPQ      R10, $64
	JNE       store
	VPSHUFB   Z5, Z0, Z1

store:
	VMOVDQU32 Z1, (DI)
	ADDQ R10, SI
	ADDQ R10, DX
	ADDQ $64, DI
	SUBQ $32, CX
	JG   groups
	VZEROUPPER
	RET

// func interpolateAVX512(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)
TEXT ·interpolateAVX512(SB), NOSPLIT, $0-104
	MOVQ left_base+0(FP), DI
	MOVQ left_len+8(FP), CX
	MOVQ right_base+24(FP), DX
	MOVQ src_base+48(FP), SI
	MOVQ pos+72(FP), AX
	MOVQ step+80(FP), BX
	MOVQ spline+88(FP), R8
	VPBROADCASTD    0(R8), Z7
	VPBROADCASTD    4(R8), Z8
	VPBROADCASTD    8(R8), Z9
	VPBROADCASTD    12(R8), Z10
	VPBROADCASTD    16(R8), Z11
	VBROADCASTSS    gainLeft+96(FP), Z12
	VBROADCASTSS    gainRight+100(FP), Z13
	VBROADCASTI32X4 highTwice<>(SB), Z14

	// Z16 holds the fractions of 0 to 15 steps, minus one half. Z5 holds the fractions of the
	// positions in the same form, and Z6 what they advance by. Overflow drops the whole frames.
	VPMOVZXBD    lanes<>(SB), Z0
	VPBROADCASTD BX, Z6
	VPMULLD      Z0, Z6, Z16
	BROADCAST(0x80000000, Z1)
	VPXORD       Z1, Z16, Z16
	VPBROADCASTD AX, Z5
	VPADDD       Z16, Z5, Z5
	VPSLLD       $4, Z6, Z6

	// Z1 gets the whole frames in 0 to 15 steps. The step is multiplied in two parts, so that 32 bits suffice.
	MOVWLZX      BX, R9
	VPBROADCASTD R9, Z1
	VPMULLD      Z0, Z1, Z1
	VPSRLD       $16, Z1, Z1
	MOVQ         BX, R9
	SHRQ         $16, R9
	VPBROADCASTD R9, Z2
	VPMULLD      Z0, Z2, Z2
	VPADDD       Z2, Z1, Z1
	VPSRLD       $16, Z1, Z1

	// Z17 picks the first and second frames, and Z18 the fourth and third. Z19 and Z20 pick them one later.
	VPSLLD $16, Z1, Z2
	VPORD  Z2, Z1, Z1
	BROADCAST(0x00010000, Z2)
	VPADDD Z2, Z1, Z17
	BROADCAST(0x00020003, Z2)
	VPADDD Z2, Z1, Z18
	BROADCAST(0x00010001, Z2)
	VPADDD Z2, Z17, Z19
	VPADDD Z2, Z18, Z20

	SHLQ $4, BX
	LEAQ (DI)(CX*4), DI
	LEAQ (DX)(CX*4), DX
	NEGQ CX
	PCALIGN $64

vector:
	MOVQ      AX, R8
	SHRQ      $32, R8
	ADDQ      BX, AX
	VPCMPGTD  Z5, Z16, K1 // K1 marks the lanes whose fraction has carried into the next frame.
	VPBLENDMD Z19, Z17, K1, Z0
	VPBLENDMD Z20, Z18, K1, Z1
	VMOVDQU32 (SI)(R8*2), Z21
	VMOVDQU32 64(SI)(R8*2), Z22
	VPERMI2W  Z22, Z21, Z0
	VPERMI2W  Z22, Z21, Z1

	// Compute the weights, as in the AVX2 version.
	VPSHUFB   Z14, Z5, Z2
	VPADDD    Z6, Z5, Z5
	VPMULHW   Z2, Z2, Z3
	VPMULHRSW Z3, Z10, Z21
	VPMULHRSW Z3, Z11, Z4
	VPADDW    Z8, Z21, Z21
	VPADDW    Z9, Z4, Z4
	VPMULHRSW Z21, Z2, Z2
	VPMULHRSW Z3, Z4, Z4
	VPADDW    Z7, Z4, Z4
	VPADDW    Z2, Z4, Z3
	VPSUBW    Z2, Z4, Z4

	VPMADDWD    Z3, Z0, Z0
	VPDPWSSD    Z4, Z1, Z0
	VCVTDQ2PS   Z0, Z0
	VMOVUPS     (DI)(CX*4), Z1
	VFMADD231PS Z12, Z0, Z1
	VFMADD213PS (DX)(CX*4), Z13, Z0
	VMOVUPS     Z1, (DI)(CX*4)
	VMOVUPS     Z0, (DX)(CX*4)
	ADDQ $16, CX
	JLT  vector
	VZEROUPPER
	RET
