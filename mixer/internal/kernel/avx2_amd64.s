//go:build !purego

#include "textflag.h"

// These are the AVX2 versions of the functions in kernel.go.

// FILL defines a constant vector whose two halves are alike.
#define FILL(name, low, high) \
	DATA name<>+0(SB)/8, $low; DATA name<>+8(SB)/8, $high; \
	DATA name<>+16(SB)/8, $low; DATA name<>+24(SB)/8, $high; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

FILL(half, 0x0000400000004000, 0x0000400000004000)
FILL(magnitude, 0x7fffffff7fffffff, 0x7fffffff7fffffff)

// These byte shuffles are named for what they do to the 16-bit values in each half of a register.
FILL(highTwice, 0x0706070603020302, 0x0f0e0f0e0b0a0b0a)
FILL(swapPairs, 0x0504070601000302, 0x0d0c0f0e09080b0a)
FILL(evensFirst, 0x0d0c090805040100, 0x0f0e0b0a07060302)
FILL(zipHalves, 0x0b0a030209080100, 0x0f0e07060d0c0504)

DATA lanes<>+0(SB)/8, $0x0000000100000000
DATA lanes<>+8(SB)/8, $0x0000000300000002
DATA lanes<>+16(SB)/8, $0x0000000500000004
DATA lanes<>+24(SB)/8, $0x0000000700000006
GLOBL lanes<>(SB), RODATA|NOPTR, $32

// ZIP is a function that writes the values of first and second in turn into pairs. The sizes are in bytes.
#define ZIP(size, pairSize, UNPACK_LOW, UNPACK_HIGH) \
	MOVQ pairs_base+0(FP), DI; \
	MOVQ first_base+24(FP), SI; \
	MOVQ first_len+32(FP), CX; \
	MOVQ second_base+48(FP), DX; \
	XORL AX, AX; \
vector: \
	VPERMQ      $0xd8, (SI)(AX*size), Y0; \
	VPERMQ      $0xd8, (DX)(AX*size), Y1; \
	UNPACK_LOW  Y1, Y0, Y2; \
	UNPACK_HIGH Y1, Y0, Y3; \
	VMOVDQU     Y2, (DI)(AX*pairSize); \
	VMOVDQU     Y3, 32(DI)(AX*pairSize); \
	ADDQ $(32/size), AX; \
	CMPQ AX, CX; \
	JLT  vector; \
	VZEROUPPER; \
	RET

// func lowpassAVX2(dst, src, taps []int16, stride int)
TEXT ·lowpassAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVQ taps_base+48(FP), R8
	MOVQ taps_len+56(FP), R9
	MOVQ stride+72(FP), R10
	SHLQ $5, R10 // bytes of src in a group

	// VPMADDWD applies two taps to every second frame. So the two sums of a group are
	// its even and odd frames at stride 1, and its halves at stride 2.
	LEAQ 2(SI), DX
	CMPQ R10, $32
	JEQ  group
	LEAQ 32(SI), DX

group:
	VMOVDQU half<>(SB), Y0
	VMOVDQA Y0, Y1
	XORL    AX, AX
	PCALIGN $64

taps:
	VPBROADCASTD (R8)(AX*2), Y2
	VPMADDWD     (SI)(AX*2), Y2, Y3
	VPMADDWD     (DX)(AX*2), Y2, Y4
	VPADDD       Y3, Y0, Y0
	VPADDD       Y4, Y1, Y1
	ADDQ $2, AX
	CMPQ AX, R9
	JLT  taps

	VPSRAD    $15, Y0, Y0
	VPSRAD    $15, Y1, Y1
	VPACKSSDW Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y1
	CMPQ      R10, $32
	JNE       store
	VPSHUFB   zipHalves<>(SB), Y0, Y1

store:
	VMOVDQU Y1, (DI)
	ADDQ R10, SI
	ADDQ R10, DX
	ADDQ $32, DI
	SUBQ $16, CX
	JG   group
	VZEROUPPER
	RET

// LOAD_TWO loads the four frames around each of the positions in AX and R9 into x, and advances both.
#define LOAD_TWO(x) \
	SHRXQ   R10, AX, R8; \
	SHRXQ   R10, R9, R11; \
	ADDQ    BX, AX; \
	ADDQ    BX, R9; \
	VMOVQ   (SI)(R8*2), x; \
	VMOVHPS (SI)(R11*2), x, x

// func interpolateAVX2(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)
TEXT ·interpolateAVX2(SB), NOSPLIT, $0-104
	MOVQ left_base+0(FP), DI
	MOVQ left_len+8(FP), CX
	MOVQ right_base+24(FP), DX
	MOVQ src_base+48(FP), SI
	MOVQ pos+72(FP), AX
	MOVQ step+80(FP), BX
	MOVQ spline+88(FP), R8
	VPBROADCASTD 0(R8), Y7
	VPBROADCASTD 4(R8), Y8
	VPBROADCASTD 8(R8), Y9
	VPBROADCASTD 12(R8), Y10
	VPBROADCASTD 16(R8), Y11
	VBROADCASTSS gainLeft+96(FP), Y12
	VBROADCASTSS gainRight+100(FP), Y13

	// Y5 holds the fractions of eight positions, minus one half, and Y6 what they advance by.
	// Overflow drops the whole frames.
	LEAL         -0x80000000(AX), R8
	VMOVD        R8, X5
	VMOVD        BX, X6
	VPBROADCASTD X5, Y5
	VPBROADCASTD X6, Y6
	VPMULLD      lanes<>(SB), Y6, Y0
	VPADDD       Y0, Y5, Y5
	VPSLLD       $3, Y6, Y6
	VMOVDQU      highTwice<>(SB), Y14
	MOVL $32, R10
	LEAQ (AX)(BX*1), R9
	ADDQ BX, BX
	LEAQ (DI)(CX*4), DI
	LEAQ (DX)(CX*4), DX
	NEGQ CX
	PCALIGN $64

vector:
	// Compute the weights as Spline.weights does.
	VPSHUFB   Y14, Y5, Y2 // t
	VPADDD    Y6, Y5, Y5
	VPMULHW   Y2, Y2, Y3  // u
	VPMULHRSW Y3, Y10, Y0
	VPMULHRSW Y3, Y11, Y4
	VPADDW    Y8, Y0, Y0
	VPADDW    Y9, Y4, Y4
	VPMULHRSW Y0, Y2, Y2  // the odd terms
	VPMULHRSW Y3, Y4, Y4
	LOAD_TWO(X0)
	LOAD_TWO(X1)
	VPADDW    Y7, Y4, Y4  // the even terms
	VPADDW    Y2, Y4, Y3
	VPSUBW    Y2, Y4, Y4

	LOAD_TWO(X2)
	VINSERTI128 $1, X2, Y0, Y0
	LOAD_TWO(X2)
	VINSERTI128 $1, X2, Y1, Y1
	VSHUFPS     $0xdd, Y1, Y0, Y2
	VSHUFPS     $0x88, Y1, Y0, Y0       // first and second frames
	VPSHUFB     swapPairs<>(SB), Y2, Y1 // fourth and third frames

	VPMADDWD    Y3, Y0, Y0
	VPMADDWD    Y4, Y1, Y1
	VPADDD      Y1, Y0, Y0
	VCVTDQ2PS   Y0, Y0
	VMOVUPS     (DI)(CX*4), Y1
	VFMADD231PS Y12, Y0, Y1
	VFMADD213PS (DX)(CX*4), Y13, Y0
	VMOVUPS     Y1, (DI)(CX*4)
	VMOVUPS     Y0, (DX)(CX*4)
	ADDQ $8, CX
	JLT  vector
	VZEROUPPER
	RET

// func splitVector(left, right, stereo []int16)
TEXT ·splitVector(SB), NOSPLIT, $0-72
	MOVQ left_base+0(FP), DI
	MOVQ left_len+8(FP), CX
	MOVQ right_base+24(FP), DX
	MOVQ stereo_base+48(FP), SI
	VMOVDQU evensFirst<>(SB), Y1
	XORL AX, AX

vector:
	VMOVDQU      (SI)(AX*4), Y0
	VPSHUFB      Y1, Y0, Y0
	VPERMQ       $0xd8, Y0, Y0
	VMOVDQU      X0, (DI)(AX*2)
	VEXTRACTI128 $1, Y0, (DX)(AX*2)
	ADDQ $8, AX
	CMPQ AX, CX
	JLT  vector
	VZEROUPPER
	RET

// func joinVector(pairs, first, second []int16)
TEXT ·joinVector(SB), NOSPLIT, $0-72
	ZIP(2, 4, VPUNPCKLWD, VPUNPCKHWD)

// func interleaveVector(pairs, first, second []float32)
TEXT ·interleaveVector(SB), NOSPLIT, $0-72
	ZIP(4, 8, VUNPCKLPS, VUNPCKHPS)

// func peakVector(x []float32) (bits uint32)
TEXT ·peakVector(SB), NOSPLIT, $0-28
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	LEAQ -32(SI)(CX*4), DX
	VMOVDQU magnitude<>(SB), Y4
	VPXOR   Y0, Y0, Y0
	VPXOR   Y1, Y1, Y1

	// Work from both ends, so that two comparisons can run at once.
vectors:
	VPAND   (SI), Y4, Y2
	VPAND   (DX), Y4, Y3
	VPMAXUD Y2, Y0, Y0
	VPMAXUD Y3, Y1, Y1
	ADDQ $32, SI
	SUBQ $32, DX
	CMPQ SI, DX
	JLS  vectors

	VPMAXUD      Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPMAXUD      X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPMAXUD      X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPMAXUD      X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, bits+24(FP)
	VZEROUPPER
	RET
