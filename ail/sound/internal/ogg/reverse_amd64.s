//go:build !purego

#include "textflag.h"

// Byte n of this table is the four bits of n in reverse order.
DATA reversedNibbles<>+0(SB)/8, $0x0e060a020c040800
DATA reversedNibbles<>+8(SB)/8, $0x0f070b030d050901
GLOBL reversedNibbles<>(SB), RODATA|NOPTR, $16

// func reverseBitsSSSE3(dst, src []byte)
TEXT ·reverseBitsSSSE3(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI

	MOVOU      reversedNibbles<>(SB), X4 // the table for high nibbles, which become low
	MOVO       X4, X5
	PSLLW      $4, X5                    // the table for low nibbles, which become high
	MOVQ       $0x0f0f0f0f0f0f0f0f, AX
	MOVQ       AX, X6
	PUNPCKLQDQ X6, X6                    // the mask of the low nibbles
	XORL       AX, AX

loop:
	MOVOU  (SI)(AX*1), X0
	MOVO   X0, X1
	PSRLW  $4, X1
	PAND   X6, X0
	PAND   X6, X1
	MOVO   X5, X2
	MOVO   X4, X3
	PSHUFB X0, X2
	PSHUFB X1, X3
	POR    X2, X3
	MOVOU  X3, (DI)(AX*1)
	ADDQ   $16, AX
	CMPQ   AX, CX
	JB     loop
	RET
