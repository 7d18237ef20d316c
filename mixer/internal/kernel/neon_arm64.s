//go:build !purego

#include "textflag.h"

// These are the NEON versions of the functions in kernel.go.

// Go's assembler lacks these instructions. They take register numbers, with the destination last.
#define OP(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define UPPER 0x40000000

#define SQRDMULH(m, n, d) OP(0x6e60b400, m, n, d)
#define SCVTF(n, d) OP(0x4e21d800, 0, n, d)
#define UMAXV(n, d) OP(0x6eb0a800, 0, n, d)

// These widen eight words into the registers d and d+1, or narrow them back.
#define SMULL(m, n, d) OP(0x0e60c000, m, n, d); OP(0x0e60c000|UPPER, m, n, (d)+1)
#define SMLAL(m, n, d) OP(0x0e608000, m, n, d); OP(0x0e608000|UPPER, m, n, (d)+1)
#define NARROW(n, d) OP(0x0f119c00, 0, n, d); OP(0x0f119c00|UPPER, 0, (n)+1, d)

// TAP is SMLAL by one lane of m.
#define BY_LANE(lane) (0x0f402000 | ((lane)>>2)<<11 | ((lane)&3)<<20)
#define TAP(m, lane, n, d) OP(BY_LANE(lane), m, n, d); OP(BY_LANE(lane)|UPPER, m, n, (d)+1)

#define CLEAR(a, b) VEOR a.B16, a.B16, a.B16; VEOR b.B16, b.B16, b.B16

// ZIP is a function that writes the values of first and second in turn into pairs, through the vectors a and b.
#define ZIP(lanes, a, b) \
	MOVD pairs_base+0(FP), R3; \
	MOVD first_base+24(FP), R0; \
	MOVD first_len+32(FP), R2; \
	MOVD second_base+48(FP), R1; \
vector: \
	VLD1.P 16(R0), [a]; \
	VLD1.P 16(R1), [b]; \
	VST2.P [a, b], 32(R3); \
	SUBS $lanes, R2; \
	BGT  vector; \
	RET

// func lowpassVector(dst, src, taps []int16, stride int)
TEXT ·lowpassVector(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R2
	MOVD src_base+24(FP), R1
	MOVD taps_base+48(FP), R3
	MOVD taps_len+56(FP), R4
	MOVD stride+72(FP), R5

vector:
	CLEAR(V16, V17)
	MOVD R1, R6
	MOVD R3, R7
	MOVD R4, R8

taps:
	// V4 and V5 get the frames for two taps.
	TBZ   $0, R5, everySecond
	FMOVQ (R6), F4
	FMOVQ 2(R6), F5
	B     apply

everySecond:
	VLD2 (R6), [V4.H8, V5.H8]

apply:
	FMOVS.P 4(R7), F0
	TAP(0, 0, 4, 16)
	TAP(0, 1, 5, 16)
	ADD  $4, R6
	SUBS $2, R8
	BGT  taps

	NARROW(16, 6)
	VST1.P [V6.H8], 16(R0)
	ADD  R5<<4, R1
	SUBS $8, R2
	BGT  vector
	RET

// NEXT loads the four frames around the position in R4 into a lane, and its fraction into another, and steps.
#define NEXT(frames, fraction) \
	LSR  $32, R4, R7; \
	ADD  R7<<1, R3, R7; \
	VLD1 (R7), frames; \
	LSR  $16, R4, R8; \
	VMOV R8, fraction; \
	ADD  R5, R4

// WEIGHTS leaves a frame's weight in V10 and its mirror's in V11, from t in V8, u in V9, and five terms.
#define WEIGHTS(one, t, u, tu, uu) \
	SQRDMULH(uu, 9, 11); \
	SQRDMULH(tu, 9, 12); \
	VADD u.H8, V11.H8, V11.H8; \
	VADD t.H8, V12.H8, V12.H8; \
	SQRDMULH(11, 9, 11); \
	SQRDMULH(12, 8, 12); \
	VADD one.H8, V11.H8, V11.H8; \
	VADD V12.H8, V11.H8, V10.H8; \
	VSUB V12.H8, V11.H8, V11.H8

#define ADD_TO(side, gain) \
	VLD1   (side), [V0.S4, V1.S4]; \
	VFMLA  gain.S4, V14.S4, V0.S4; \
	VFMLA  gain.S4, V15.S4, V1.S4; \
	VST1.P [V0.S4, V1.S4], 32(side)

// func interpolateVector(left, right []float32, src []int16, pos, step uint64, spline *Spline, gainLeft, gainRight float32)
TEXT ·interpolateVector(SB), NOSPLIT, $0-104
	MOVD    left_base+0(FP), R0
	MOVD    left_len+8(FP), R2
	MOVD    right_base+24(FP), R1
	MOVD    src_base+48(FP), R3
	MOVD    pos+72(FP), R4
	MOVD    step+80(FP), R5
	MOVD    spline+88(FP), R6
	VLD4R.P 8(R6), [V16.H8, V17.H8, V18.H8, V19.H8]
	VLD4R.P 8(R6), [V20.H8, V21.H8, V22.H8, V23.H8]
	VLD2R   (R6), [V24.H8, V25.H8]
	FMOVS   gainLeft+96(FP), F26
	FMOVS   gainRight+100(FP), F27
	VDUP    V26.S[0], V26.S4
	VDUP    V27.S[0], V27.S4
	MOVD    $0x8000, R7
	VDUP    R7, V28.H8

vector:
	NEXT(V0.D[0], V8.H[0])
	NEXT(V0.D[1], V8.H[1])
	NEXT(V1.D[0], V8.H[2])
	NEXT(V1.D[1], V8.H[3])
	NEXT(V2.D[0], V8.H[4])
	NEXT(V2.D[1], V8.H[5])
	NEXT(V3.D[0], V8.H[6])
	NEXT(V3.D[1], V8.H[7])

	// V0 to V3 get the first to fourth frames of all eight.
	VUZP1 V1.H8, V0.H8, V4.H8
	VUZP2 V1.H8, V0.H8, V5.H8
	VUZP1 V3.H8, V2.H8, V6.H8
	VUZP2 V3.H8, V2.H8, V7.H8
	VUZP1 V6.H8, V4.H8, V0.H8
	VUZP1 V7.H8, V5.H8, V1.H8
	VUZP2 V6.H8, V4.H8, V2.H8
	VUZP2 V7.H8, V5.H8, V3.H8

	VEOR  V28.B16, V8.B16, V8.B16 // t
	SMULL(8, 8, 14)
	VUZP2 V15.H8, V14.H8, V9.H8   // u
	WEIGHTS(V16, V18, V20, 22, 24)
	SMULL(10, 0, 14)
	SMLAL(11, 3, 14)
	WEIGHTS(V17, V19, V21, 23, 25)
	SMLAL(10, 1, 14)
	SMLAL(11, 2, 14)

	SCVTF(14, 14)
	SCVTF(15, 15)
	ADD_TO(R0, V26)
	ADD_TO(R1, V27)
	SUBS $8, R2
	BGT  vector
	RET

// func splitVector(left, right, stereo []int16)
TEXT ·splitVector(SB), NOSPLIT, $0-72
	MOVD left_base+0(FP), R0
	MOVD left_len+8(FP), R2
	MOVD right_base+24(FP), R1
	MOVD stereo_base+48(FP), R3

vector:
	VLD2.P 32(R3), [V0.H8, V1.H8]
	VST1.P [V0.H8], 16(R0)
	VST1.P [V1.H8], 16(R1)
	SUBS $8, R2
	BGT  vector
	RET

// func joinVector(pairs, first, second []int16)
TEXT ·joinVector(SB), NOSPLIT, $0-72
	ZIP(8, V0.H8, V1.H8)

// func interleaveVector(pairs, first, second []float32)
TEXT ·interleaveVector(SB), NOSPLIT, $0-72
	ZIP(4, V0.S4, V1.S4)

// func peakVector(x []float32) (bits uint32)
TEXT ·peakVector(SB), NOSPLIT, $0-28
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R2
	CLEAR(V2, V3)

	// Shifting left drops the sign.
vector:
	VLD1.P 32(R0), [V0.S4, V1.S4]
	VSHL   $1, V0.S4, V0.S4
	VSHL   $1, V1.S4, V1.S4
	VUMAX  V0.S4, V2.S4, V2.S4
	VUMAX  V1.S4, V3.S4, V3.S4
	SUBS $8, R2
	BGT  vector

	VUMAX V3.S4, V2.S4, V2.S4
	UMAXV(2, 2)
	VMOV  V2.S[0], R0
	LSRW  $1, R0
	MOVW  R0, bits+24(FP)
	RET
