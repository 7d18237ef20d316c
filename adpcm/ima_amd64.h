// The IMA decoder and encoder share these lookups.

// imaIndexRises is imaIndexChanges plus one, as a byte for each of the 16 codes.
DATA  imaIndexRises<>+0(SB)/8, $0x0907050300000000
DATA  imaIndexRises<>+8(SB)/8, $0x0907050300000000
GLOBL imaIndexRises<>(SB), RODATA|NOPTR, $16

// LOOK_UP_BYTES looks Y2 up in the low or the high bytes of one of imaStepRows.
#define LOOK_UP_BYTES(row, half, y) \
	VBROADCASTI128 ·imaStepRows+(32*row+16*half)(SB), y; \
	VPSHUFB        Y2, y, y

// LOOK_UP_ROW adds one row's values to the low bytes in Y0 and the high bytes in Y1.
// An index that has become negative gives zero.
#define LOOK_UP_ROW(row, sixteens) \
	VPSUBB sixteens, Y2, Y2;   \
	LOOK_UP_BYTES(row, 0, Y3); \
	VPXOR  Y3, Y0, Y0;         \
	LOOK_UP_BYTES(row, 1, Y3); \
	VPXOR  Y3, Y1, Y1

// LOOK_UP_STEPS takes 32 step indexes in Y2, which VPACKUSWB has packed from two vectors, and leaves
// the steps of those vectors in Y4 and Y5. Every byte of sixteens is 16. It overwrites Y0 to Y3.
#define LOOK_UP_STEPS(sixteens) \
	LOOK_UP_BYTES(0, 0, Y0);  \
	LOOK_UP_BYTES(0, 1, Y1);  \
	LOOK_UP_ROW(1, sixteens); \
	LOOK_UP_ROW(2, sixteens); \
	LOOK_UP_ROW(3, sixteens); \
	LOOK_UP_ROW(4, sixteens); \
	LOOK_UP_ROW(5, sixteens); \
	VPUNPCKLBW Y1, Y0, Y4;    \
	VPUNPCKHBW Y1, Y0, Y5
