//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "batch_amd64.h"
#include "ima_amd64.h"

// The IMA decoder works on 16-bit values.
//
//	Y6, Y7  the first and the last four codes of the word
//	Y8      the step index
//	Y9      the sample plus 32768, because a change can exceed 32767 and so must be added as unsigned
//	Y10     imaIndexRises
//	Y11-15  constants

#define ONES      Y11
#define NIBBLE    Y12
#define MAX_INDEX Y13
#define SIXTEENS  Y14
#define BIAS      Y15

// IMA_INDEX moves the step index by the code in the low nibble of codes, and overwrites Y3.
#define IMA_INDEX(codes) \
	VPAND    NIBBLE, codes, Y3; \
	VPSHUFB  Y3, Y10, Y3;       \
	VPADDW   Y3, Y8, Y8;        \
	VPSUBUSW ONES, Y8, Y8;      \
	VPMINUW  MAX_INDEX, Y8, Y8

// IMA_TERM adds step>>shift to Y0 where the lowest bit of codes is set, and shifts that bit out.
#define IMA_TERM(shift, step, codes) \
	VPAND   ONES, codes, Y3;  \
	VPSRLW  $1, codes, codes; \
	VPSRLW  $shift, step, Y1; \
	VPSIGNW Y3, Y1, Y1;       \
	VPADDW  Y1, Y0, Y0

// IMA_SAMPLE decodes the low nibble of codes into a row, and shifts it out. To subtract
// the change in the lanes of mask Y3, it adds it to the sample's complement.
#define IMA_SAMPLE(step, codes, row) \
	VPSRLW   $3, step, Y0;    \
	IMA_TERM(2, step, codes); \
	IMA_TERM(1, step, codes); \
	IMA_TERM(0, step, codes); \
	VPAND    ONES, codes, Y3; \
	VPSRLW   $1, codes, codes; \
	VPCMPEQW ONES, Y3, Y3;    \
	VPXOR    Y3, Y9, Y9;      \
	VPADDUSW Y0, Y9, Y9;      \
	VPXOR    Y3, Y9, Y9;      \
	VPXOR    BIAS, Y9, Y0;    \
	VMOVDQU  Y0, ROW(row)

// IMA_PAIR decodes two codes. The step index does not depend on the samples, so the indexes of
// both are known first, and share one lookup as the 32 bytes of Y2. The steps end up in Y4 and Y5.
#define IMA_PAIR(codes, row) \
	VMOVDQA    Y8, Y2;          \
	IMA_INDEX(codes);           \
	VPACKUSWB  Y8, Y2, Y2;      \
	VPSRLW     $4, codes, Y3;   \
	IMA_INDEX(Y3);              \
	LOOK_UP_STEPS(SIXTEENS);    \
	IMA_SAMPLE(Y4, codes, row); \
	IMA_SAMPLE(Y5, codes, row+1)

// func decodeIMAAVX2(dst *int16, src *byte, b *batch, words, channels int)
TEXT ·decodeIMAAVX2(SB), NOSPLIT, $256-40
	LOAD_ARGUMENTS

	VBROADCASTI128 imaIndexRises<>(SB), Y10
	BROADCAST(0x00010001, X11, ONES)
	BROADCAST(0x000f000f, X12, NIBBLE)
	BROADCAST(0x00010001*const_imaMaxIndex, X13, MAX_INDEX)
	BROADCAST(0x10101010, X14, SIXTEENS)
	BROADCAST(0x80008000, X15, BIAS)
	PACK_STATE(batch_step, Y8)
	PACK_STATE(batch_last, Y9)
	VPXOR BIAS, Y9, Y9

word:
	LOAD_WORDS(0, Y0)
	LOAD_WORDS(8, Y1)
	LEAQ (SI)(DX*const_imaGroupSize), SI

	// Split each word into its halves.
	VPXOR     Y2, Y2, Y2
	VPBLENDW  $0x55, Y0, Y2, Y6
	VPBLENDW  $0x55, Y1, Y2, Y2
	VPACKUSDW Y2, Y6, Y6
	VPSRLD    $16, Y0, Y0
	VPSRLD    $16, Y1, Y1
	VPACKUSDW Y1, Y0, Y7

	IMA_PAIR(Y6, 0)
	IMA_PAIR(Y6, 2)
	IMA_PAIR(Y7, 4)
	IMA_PAIR(Y7, 6)

	CMPQ DX, $1
	JNE  stereo
	STORE_MONO
	JMP  next

stereo:
	STORE_STEREO(0)
	STORE_STEREO(4)

next:
	DECQ CX
	JNZ  word
	VZEROUPPER
	RET
