// Both decoding kernels repeat three steps. They load a word of codes for each lane. They decode
// it into rows on the stack, each of which holds one sample of all 16 lanes. Then they transpose
// the rows, and store each lane's samples in its block.
//
//	SI  src, advancing    BX  the batch     DX  channels
//	DI  dst, advancing    CX  words left    AX  scratch
//
// As 32-bit values the lanes fill two vectors in order. AVX2 packs each 128-bit half by
// itself, so as 16-bit values their order is 0-3, 8-11 | 4-7, 12-15.

#define ROW(n) (32*(n))(SP)

#define LOAD_ARGUMENTS \
	MOVQ dst+0(FP), DI; \
	MOVQ src+8(FP), SI; \
	MOVQ b+16(FP), BX; \
	MOVQ words+24(FP), CX; \
	MOVQ channels+32(FP), DX

// BROADCAST sets every 32 bits of y, whose low half is x, to value.
#define BROADCAST(value, x, y) \
	MOVL         $(value), AX; \
	VMOVD        AX, x;        \
	VPBROADCASTD x, y

#define LOAD_LANE(lane, y) \
	MOVL         (batch_src+4*(lane))(BX), AX; \
	VPBROADCASTD (SI)(AX*1), y

#define BLEND_LANE(first, n, y) \
	LOAD_LANE(first+n, Y2); \
	VPBLENDD $(1<<n), Y2, y, y

// LOAD_WORDS loads the next word of eight lanes into y, and overwrites Y2.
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
// to the lanes a to d. It overwrites Y0-Y4.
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
