//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels repeat three steps: load a word of codes for each lane; decode it into rows
// on the stack, each with one frame of all 16 lanes; transpose the rows into the blocks.
//
//	SI  src, advancing    BX  the batch     DX  channels
//	DI  dst, advancing    CX  words left    AX  scratch
//
// As 32-bit values the lanes fill two vectors in order. AVX2 packs each 128-bit half by
// itself, so as 16-bit values their order is 0-3, 8-11 | 4-7, 12-15.

#define ROW(n) (32*(n))(SP)

// SPLAT sets every 32 bits of y, whose low half is x, to value.
#define SPLAT(value, x, y) \
	MOVL         $(value), AX; \
	VMOVD        AX, x;        \
	VPBROADCASTD x, y

#define LOAD_LANE(lane, y) \
	MOVL         (batch_src+4*(lane))(BX), AX; \
	VPBROADCASTD (SI)(AX*1), y

#define BLEND_LANE(first, n, y) \
	LOAD_LANE(first+n, Y2); \
	VPBLENDD $(1<<n), Y2, y, y

// LOAD_WORDS loads the next word of eight lanes into y, and spoils Y2.
// A gather would be shorter, but is slow on many processors.
#define LOAD_WORDS(first, y) \
	LOAD_LANE(first, y);     \
	BLEND_LANE(first, 1, y); \
	BLEND_LANE(first, 2, y); \
	BLEND_LANE(first, 3, y); \
	BLEND_LANE(first, 4, y); \
	BLEND_LANE(first, 5, y); \
	BLEND_LANE(first, 6, y); \
	BLEND_LANE(first, 7, y)

// STORE writes the low half of Y4 to a lane's block, and the high half to that of lane+4.
#define STORE(lane) \
	MOVL         (batch_dst+4*(lane))(BX), AX;   \
	VMOVDQU      X4, (DI)(AX*2);                 \
	MOVL         (batch_dst+4*(lane+4))(BX), AX; \
	VEXTRACTI128 $1, Y4, (DI)(AX*2)

// STORE_COLUMNS takes Y0-Y3 as rows of 32-bit values and writes their columns
// to the lanes a to d. It spoils Y0-Y4.
#define STORE_COLUMNS(a, b, c, d) \
	VPUNPCKHDQ  Y1, Y0, Y4; \
	VPUNPCKLDQ  Y1, Y0, Y0; \
	VMOVDQA     Y4, Y1;     \
	VPUNPCKLDQ  Y3, Y2, Y4; \
	VPUNPCKHDQ  Y3, Y2, Y3; \
	VMOVDQA     Y4, Y2;     \
	VPUNPCKLQDQ Y2, Y0, Y4; \
	STORE(a);               \
	VPUNPCKHQDQ Y2, Y0, Y4; \
	STORE(b);               \
	VPUNPCKLQDQ Y3, Y1, Y4; \
	STORE(c);               \
	VPUNPCKHQDQ Y3, Y1, Y4; \
	STORE(d)

#define LOAD_ROWS(first, stride) \
	VMOVDQU ROW(first), Y0;          \
	VMOVDQU ROW(first+stride), Y1;   \
	VMOVDQU ROW(first+2*stride), Y2; \
	VMOVDQU ROW(first+3*stride), Y3

// STORE_STEREO writes four rows, in which each frame is already a 32-bit value.
#define STORE_STEREO(first) \
	LOAD_ROWS(first, 1);        \
	STORE_COLUMNS(0, 2, 8, 10); \
	ADDQ $16, DI

// PAIR_ROWS makes a 32-bit value of each two successive samples, for half of the lanes.
#define PAIR_ROWS(unpack) \
	LOAD_ROWS(0, 2);       \
	unpack ROW(1), Y0, Y0; \
	unpack ROW(3), Y1, Y1; \
	unpack ROW(5), Y2, Y2; \
	unpack ROW(7), Y3, Y3

// STORE_MONO writes eight rows.
#define STORE_MONO \
	PAIR_ROWS(VPUNPCKLWD);       \
	STORE_COLUMNS(0, 1, 2, 3);   \
	PAIR_ROWS(VPUNPCKHWD);       \
	STORE_COLUMNS(8, 9, 10, 11); \
	ADDQ $16, DI

// PACK_STATE loads a field of the batch as 16-bit values.
#define PACK_STATE(field, y) \
	VMOVDQU   field(BX), y; \
	VPACKSSDW (field+32)(BX), y, y

// The IMA kernel works on 16-bit values.
//
//	Y6, Y7  the first and the last four codes of the word
//	Y8      the step index
//	Y9      the sample plus 32768: a change can pass 32767, and only unsigned addition takes that
//	Y10     imaIndexRises
//	Y11-15  constants

// imaIndexChanges plus one, for each of the 16 codes.
DATA  imaIndexRises<>+0(SB)/8, $0x0907050300000000
DATA  imaIndexRises<>+8(SB)/8, $0x0907050300000000
GLOBL imaIndexRises<>(SB), RODATA|NOPTR, $16

#define ONES      Y11
#define NIBBLE    Y12
#define MAX_INDEX Y13
#define SIXTEENS  Y14
#define BIAS      Y15

// IMA_INDEX moves the step index by the code in the low nibble of codes, and spoils Y3.
#define IMA_INDEX(codes) \
	VPAND    NIBBLE, codes, Y3; \
	VPSHUFB  Y3, Y10, Y3;       \
	VPADDW   Y3, Y8, Y8;        \
	VPSUBUSW ONES, Y8, Y8;      \
	VPMINUW  MAX_INDEX, Y8, Y8

#define IMA_LOOKUP(row, half, y) \
	VBROADCASTI128 ·imaStepRows+(32*row+16*half)(SB), y; \
	VPSHUFB        Y2, y, y

// IMA_ROW adds a row's hits to the low bytes in Y0 and the high bytes in Y1.
// An index that has gone negative hits nothing.
#define IMA_ROW(row) \
	VPSUBB SIXTEENS, Y2, Y2; \
	IMA_LOOKUP(row, 0, Y3);  \
	VPXOR  Y3, Y0, Y0;       \
	IMA_LOOKUP(row, 1, Y3);  \
	VPXOR  Y3, Y1, Y1

// IMA_TERM adds step>>shift to Y0 where the lowest bit of codes is set, and shifts that bit out.
#define IMA_TERM(shift, step, codes) \
	VPAND   ONES, codes, Y3;  \
	VPSRLW  $1, codes, codes; \
	VPSRLW  $shift, step, Y1; \
	VPSIGNW Y3, Y1, Y1;       \
	VPADDW  Y1, Y0, Y0

// IMA_SAMPLE decodes the low nibble of codes into a row, and shifts it out. To subtract
// the change in the lanes of mask Y3, it adds to the sample's complement.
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
	IMA_LOOKUP(0, 0, Y0);       \
	IMA_LOOKUP(0, 1, Y1);       \
	IMA_ROW(1);                 \
	IMA_ROW(2);                 \
	IMA_ROW(3);                 \
	IMA_ROW(4);                 \
	IMA_ROW(5);                 \
	VPUNPCKLBW Y1, Y0, Y4;      \
	VPUNPCKHBW Y1, Y0, Y5;      \
	IMA_SAMPLE(Y4, codes, row); \
	IMA_SAMPLE(Y5, codes, row+1)

// func decodeIMAAVX2(dst *int16, src *byte, b *batch, words, channels int)
TEXT ·decodeIMAAVX2(SB), NOSPLIT, $256-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ words+24(FP), CX
	MOVQ channels+32(FP), DX

	VBROADCASTI128 imaIndexRises<>(SB), Y10
	SPLAT(0x00010001, X11, ONES)
	SPLAT(0x000f000f, X12, NIBBLE)
	SPLAT(0x00010001*const_imaMaxIndex, X13, MAX_INDEX)
	SPLAT(0x10101010, X14, SIXTEENS)
	SPLAT(0x80008000, X15, BIAS)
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

// The MS kernel works on 32-bit values, since a damaged delta needs them all.
//
//	Y0, Y1    the codes, with the next one in the top nibble
//	Y5        the last sample, as 16-bit values
//	Y6, Y7    the last two samples, paired for VPMADDWD
//	Y8, Y9    the delta
//	Y10-15    constants

// msAdaptation by a code's magnitude, from 1 to 8, modulo 8.
DATA  msScales<>+0(SB)/4, $768
DATA  msScales<>+4(SB)/4, $230
DATA  msScales<>+8(SB)/4, $230
DATA  msScales<>+12(SB)/4, $230
DATA  msScales<>+16(SB)/4, $307
DATA  msScales<>+20(SB)/4, $409
DATA  msScales<>+24(SB)/4, $512
DATA  msScales<>+28(SB)/4, $614
GLOBL msScales<>(SB), RODATA|NOPTR, $32

DATA  reverseBytes<>+0(SB)/8, $0x0405060700010203
DATA  reverseBytes<>+8(SB)/8, $0x0c0d0e0f08090a0b
GLOBL reverseBytes<>(SB), RODATA|NOPTR, $16

#define SCALES     Y10
#define ONE        Y11
#define MIN_DELTA  Y12
#define REVERSE    Y13
#define FRAME_BITS Y14 // from one of a lane's codes to its next
#define SKIP_BITS  Y15 // before a lane's first code: 4 in a right channel

// MS_CODES loads the next word of eight lanes.
#define MS_CODES(first, codes) \
	LOAD_WORDS(first, codes);      \
	VPSHUFB REVERSE, codes, codes; \
	VPSLLVD SKIP_BITS, codes, codes

// MS_HALF decodes a code in eight lanes. It replaces history with the sample, not yet clamped.
#define MS_HALF(first, codes, history, delta) \
	VPSRAD   $28, codes, Y2;                                  \
	VPSLLVD  FRAME_BITS, codes, codes;                        \
	VPMULLD  Y2, delta, Y3;                                   \
	VPMADDWD (batch_predictor+4*first)(BX), history, history; \
	VPSRAD   $8, history, history;                            \
	VPADDD   Y3, history, history;                            \
	VPABSD   Y2, Y2;                                          \
	VPMAXSD  ONE, Y2, Y2;                                     \
	VPERMD   SCALES, Y2, Y2;                                  \
	VPMULLD  Y2, delta, delta;                                \
	VPSRAD   $8, delta, delta;                                \
	VPMAXSD  MIN_DELTA, delta, delta

// MS_PUSH makes Y4 the last sample and Y5 the one before.
#define MS_PUSH \
	VPUNPCKLWD Y5, Y4, Y6; \
	VPUNPCKHWD Y5, Y4, Y7; \
	VMOVDQA    Y4, Y5

// MS_SAMPLE decodes a row. Packing clamps it.
#define MS_SAMPLE(row) \
	MS_HALF(0, Y0, Y6, Y8); \
	MS_HALF(8, Y1, Y7, Y9); \
	VPACKSSDW Y7, Y6, Y4;   \
	VMOVDQU   Y4, ROW(row); \
	MS_PUSH

// func decodeMSAVX2(dst *int16, src *byte, b *batch, words, channels int)
TEXT ·decodeMSAVX2(SB), NOSPLIT, $256-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ words+24(FP), CX
	MOVQ channels+32(FP), DX

	VMOVDQU        msScales<>(SB), SCALES
	VBROADCASTI128 reverseBytes<>(SB), REVERSE
	SPLAT(1, X11, ONE)
	SPLAT(const_msMinDelta, X12, MIN_DELTA)

	// FRAME_BITS is 4*channels, and SKIP_BITS is 4*(channels-1) in the odd lanes.
	VMOVD        DX, X0
	VPBROADCASTD X0, Y0
	VPSLLD       $2, Y0, FRAME_BITS
	VPSUBD       ONE, Y0, Y0
	VPSLLQ       $(32+2), Y0, SKIP_BITS

	VMOVDQU batch_step(BX), Y8
	VMOVDQU (batch_step+32)(BX), Y9
	PACK_STATE(batch_last, Y4)
	PACK_STATE(batch_older, Y5)
	MS_PUSH

word:
	MS_CODES(0, Y0)
	MS_CODES(8, Y1)
	ADDQ $const_wordSize, SI

	MS_SAMPLE(0)
	MS_SAMPLE(1)
	MS_SAMPLE(2)
	MS_SAMPLE(3)

	// A word holds four stereo frames, or eight mono ones.
	CMPQ DX, $1
	JNE  stereo
	MS_SAMPLE(4)
	MS_SAMPLE(5)
	MS_SAMPLE(6)
	MS_SAMPLE(7)
	STORE_MONO
	JMP  next

stereo:
	STORE_STEREO(0)

next:
	DECQ CX
	JNZ  word
	VZEROUPPER
	RET
