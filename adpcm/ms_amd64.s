//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "batch_amd64.h"

// The MS decoder works on 32-bit values, because in a damaged file the delta can need that many.
//
//	Y0, Y1    the codes, with the next one in the top nibble
//	Y5        the last sample, as 16-bit values
//	Y6, Y7    the last two samples, paired for VPMADDWD
//	Y8, Y9    the delta
//	Y10-15    constants

// msScales is msAdaptation for the magnitudes 1 to 8. VPERMD takes them modulo 8, so 8 comes first.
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
#define FRAME_BITS Y14 // The bits from one of a lane's codes to its next.
#define SKIP_BITS  Y15 // The bits before a lane's first code, which are 4 in a right channel.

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

// MS_SAMPLE decodes a row. Packing it to 16 bits also clamps it.
#define MS_SAMPLE(row) \
	MS_HALF(0, Y0, Y6, Y8); \
	MS_HALF(8, Y1, Y7, Y9); \
	VPACKSSDW Y7, Y6, Y4;   \
	VMOVDQU   Y4, ROW(row); \
	MS_PUSH

// func decodeMSAVX2(dst *int16, src *byte, b *batch, words, channels int)
TEXT ·decodeMSAVX2(SB), NOSPLIT, $256-40
	LOAD_ARGUMENTS

	VMOVDQU        msScales<>(SB), SCALES
	VBROADCASTI128 reverseBytes<>(SB), REVERSE
	BROADCAST(1, X11, ONE)
	BROADCAST(const_msMinDelta, X12, MIN_DELTA)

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

// followMSAVX2 is followPlain for MS, and for the eight paths from first on.
//
//	Y6   the last two samples, paired for VPMADDWD
//	Y7   the predictor
//	Y8   the delta
//	Y9   the cost
//
// func followMSAVX2(p *paths, first int, targets []target)
TEXT ·followMSAVX2(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), BX
	MOVQ first+8(FP), DX
	MOVQ targets_base+16(FP), SI
	MOVQ targets_len+24(FP), CX

	VMOVDQU msScales<>(SB), SCALES
	BROADCAST(1, X11, ONE)
	BROADCAST(const_msMinDelta, X12, MIN_DELTA)
	BROADCAST(const_lowestLevel, X13, Y13)
	BROADCAST(const_highestLevel, X14, Y14)
	BROADCAST(const_msMaxDelta, X15, Y15) // This is also the highest sample.
	BROADCAST(-32768, X5, Y5)

	VPMOVZXWD paths_last(BX)(DX*2), Y6
	VPMOVZXWD paths_older(BX)(DX*2), Y0
	VPSLLD    $16, Y0, Y0
	VPOR      Y0, Y6, Y6
	VMOVDQU   paths_predictor(BX)(DX*4), Y7
	VPMOVZXWD paths_step(BX)(DX*2), Y8
	VMOVUPS   paths_cost(BX)(DX*4), Y9

target:
	VPBROADCASTD target_sample(SI), Y4
	VPMADDWD     Y7, Y6, Y0
	VPSRAD       $8, Y0, Y0            // the prediction
	VPSRLD       $1, Y8, Y1
	VPADDD       Y4, Y1, Y1
	VPSUBD       Y0, Y1, Y1
	VCVTDQ2PS    Y1, Y1
	VCVTDQ2PS    Y8, Y2
	VDIVPS       Y2, Y1, Y1
	VROUNDPS     $9, Y1, Y1
	VCVTTPS2DQ   Y1, Y1
	VPMAXSD      Y13, Y1, Y1
	VPMINSD      Y14, Y1, Y1           // the level

	// The delta fits in 16 bits, so VPMADDWD multiplies by it.
	VPMADDWD Y8, Y1, Y2
	VPABSD   Y1, Y1
	VPMAXSD  ONE, Y1, Y1
	VPERMD   SCALES, Y1, Y1
	VPMADDWD Y1, Y8, Y8
	VPSRLD   $8, Y8, Y8
	VPMAXSD  MIN_DELTA, Y8, Y8
	VPMINSD  Y15, Y8, Y8

	VPADDD    Y2, Y0, Y0
	VPMAXSD   Y5, Y0, Y0
	VPMINSD   Y15, Y0, Y0       // the sample
	VPSLLD    $16, Y6, Y6
	VPBLENDW  $0x55, Y0, Y6, Y6
	VPSUBD    Y0, Y4, Y0
	VCVTDQ2PS Y0, Y0
	VMULPS    Y0, Y0, Y0
	VADDPS    Y0, Y9, Y9
	ADDQ $target__size, SI
	DECQ CX
	JNZ  target

	VMOVUPS Y9, paths_cost(BX)(DX*4)
	VZEROUPPER
	RET
