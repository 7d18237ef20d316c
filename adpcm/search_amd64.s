//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "ima_amd64.h"

// These are the AVX2 versions of branchPlain and of followPlain for IMA. A vector holds 16 paths as 16-bit
// values, so there is a lower and an upper vector of paths.
//
// The work on a vector is a long chain in which each instruction waits for the last. So it is cut into
// short stages, and each stage runs on four groups of registers before the next stage starts. A stage
// is given its group's registers a to d, the number i of the vector's first path, and n, which is 0 or 1:
//
//   - In the stages that find the level under the target, n chooses the half of the vector that
//     UNPACK widens to 32 bits: lanes 0-3 and 8-11, or lanes 4-7 and 12-15.
//   - In the later stages, n chooses the path's low or high choice.
//
//	BX  the paths           SI  the target, advancing
//	R8  the scratch space   CX  the number of targets left
//	DI  the row of links

#define ALL(STAGE) \
	STAGE(Y0, Y1, Y2, Y3, 0, 0, VPUNPCKLWD);    \
	STAGE(Y4, Y5, Y6, Y7, 0, 1, VPUNPCKHWD);    \
	STAGE(Y8, Y9, Y10, Y11, 16, 0, VPUNPCKLWD); \
	STAGE(Y12, Y13, Y14, Y15, 16, 1, VPUNPCKHWD)

#define TWO_PAIRS(first, second) (0x100000001 * ((first)&0xffff | ((second)&0xffff)<<16))

// FILL fills the vector at an offset in name with a pair of 16-bit values.
#define FILL(name, offset, first, second) \
	DATA name<>+(offset+0)(SB)/8, $TWO_PAIRS(first, second);  \
	DATA name<>+(offset+8)(SB)/8, $TWO_PAIRS(first, second);  \
	DATA name<>+(offset+16)(SB)/8, $TWO_PAIRS(first, second); \
	DATA name<>+(offset+24)(SB)/8, $TWO_PAIRS(first, second)

#define PAIRS(name, first, second) \
	FILL(name, 0, first, second); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define CONSTANT(name, value) PAIRS(name, value, value)

// BY_CHOICE defines two vectors: value for the low choice, and one more for the high choice.
#define BY_CHOICE(name, value) \
	FILL(name, 0, value, value);      \
	FILL(name, 32, value+1, value+1); \
	GLOBL name<>(SB), RODATA|NOPTR, $64

CONSTANT(zero, 0)
CONSTANT(one, 1)
CONSTANT(two, 2)
CONSTANT(minusOne, -1)
CONSTANT(signBit, 0x8000)
CONSTANT(sixteens, 0x1010)
CONSTANT(maxIndex, const_imaMaxIndex)
CONSTANT(minDelta, const_msMinDelta)
CONSTANT(twiceInBothBytes, 0x0202)
CONSTANT(oneInHighByte, 0x0100)
PAIRS(imaDividendFactors, -8, -1)
PAIRS(imaDivisorFactors, 0, 2)
BY_CHOICE(lowestLevel, const_lowestLevel)
BY_CHOICE(highestLevel, const_highestLevel-1)

// The scratch space has rows of four vectors, one for each group of registers.
#define ROW(row, i, n) (128*(row)+4*(i)+32*(n))(R8)

// These rows hold 32-bit values, for each half of each vector.
#define PARENT_COST(i, n) ROW(0, i, n)
#define UNDER(i, n)       ROW(1, i, n)
#define PREDICTOR(i, n)   ROW(2, i, n) // This row and the next three serve MS only.
#define PREDICTION(i, n)  ROW(3, i, n)
#define DELTA(i, n)       ROW(4, i, n)
#define LIMIT(i, n)       ROW(5, i, n)

// These rows hold 16-bit values, for each choice of each vector.
#define LEVEL(i, n)     ROW(6, i, n)
#define NEXT_LAST(i, n) ROW(7, i, n)
#define NEXT_STEP(i, n) ROW(8, i, n)

// These vectors hold the IMA step size, shifted right by 0 to 3 bits.
#define SIZE(shift, i) (128*9+8*(i)+32*(shift))(R8)

// These vectors hold the same value for every path.
#define SAMPLE      ROW(11, 0, 0)
#define WIDE_SAMPLE ROW(11, 0, 1)
#define OFFSET(n)   ROW(11, 16, n)
#define WANTED_STEP ROW(12, 0, 0)
#define FIRST_COST  ROW(12, 0, 1)
#define MAX_CHANGE  ROW(12, 16, 0)

#define LAST(i)  (paths_last+2*(i))(BX)
#define OLDER(i) (paths_older+2*(i))(BX)
#define STEP(i)  (paths_step+2*(i))(BX)

// LOAD_HALF loads a 32-bit field of the paths, for the lanes that UNPACK widens.
#define LOAD_HALF(field, i, n, y, spare) \
	VBROADCASTI128 (field+4*i+16*n)(BX), y;        \
	VBROADCASTI128 (field+4*i+16*n+32)(BX), spare; \
	VPBLENDD       $0xf0, spare, y, y

#define LOAD_COST(a, b, c, d, i, n, UNPACK) \
	LOAD_HALF(paths_cost, i, n, c, d); \
	VSUBPS  FIRST_COST, c, c;          \
	VMOVUPS c, PARENT_COST(i, n)

// DIVIDE divides a by b as floats, and STORE_UNDER rounds that down. Wherever the quotient
// is near the range of levels, the result is exactly that of integer division.
#define DIVIDE(a, b, c, d, i, n, UNPACK) \
	VCVTDQ2PS a, a; \
	VCVTDQ2PS b, b; \
	VDIVPS    b, a, a

#define STORE_UNDER(a, b, c, d, i, n, UNPACK) \
	VROUNDPS   $9, a, a; \
	VCVTTPS2DQ a, a;     \
	VMOVDQU    a, UNDER(i, n)

// CHOOSE_LEVEL leaves the choice's level in a.
#define CHOOSE_LEVEL(a, b, c, d, i, n, UNPACK) \
	VMOVDQU   UNDER(i, 0), a;                 \
	VPACKSSDW UNDER(i, 1), a, a;              \
	VPADDSW   OFFSET(n), a, a;                \
	VPMAXSW   lowestLevel<>+(32*n)(SB), a, a; \
	VPMINSW   highestLevel<>+(32*n)(SB), a, a

// For each choice, MS_CHOICES and IMA_CHOICES store the level, and leave
// the next sample in b, the next step in c, and in d the size that is compared with WANTED_STEP.

#define MS_PREDICT(a, b, c, d, i, n, UNPACK) \
	VMOVDQU  LAST(i), c;            \
	UNPACK   OLDER(i), c, c;        \
	VPMADDWD PREDICTOR(i, n), c, c; \
	VPSRAD   $8, c, c;              \
	VMOVDQU  c, PREDICTION(i, n);   \
	VMOVDQU  WIDE_SAMPLE, a;        \
	VPSUBD   c, a, a;               \
	VMOVDQU  STEP(i), b;            \
	UNPACK   zero<>(SB), b, b;      \
	VMOVDQU  b, DELTA(i, n)

#define MS_FIND_LIMIT(a, b, c, d, i, n, UNPACK) \
	VMOVUPS    MAX_CHANGE, c; \
	VDIVPS     b, c, c;       \
	VCVTTPS2DQ c, c;          \
	VMOVDQU    c, LIMIT(i, n)

#define MS_APPLY_LIMIT(a, b, c, d, i, n, UNPACK) \
	VMOVDQU   LIMIT(i, 0), b;       \
	VPACKSSDW LIMIT(i, 1), b, b;    \
	VPMINSW   b, a, a;              \
	VPSIGNW   minusOne<>(SB), b, b; \
	VPMAXSW   b, a, a;              \
	VMOVDQU   a, LEVEL(i, n)

#define MS_SAMPLE(a, b, c, d, i, n, UNPACK) \
	VPUNPCKLWD a, a, b;                \
	VPUNPCKHWD a, a, c;                \
	VPMADDWD   DELTA(i, 0), b, b;      \
	VPMADDWD   DELTA(i, 1), c, c;      \
	VPADDD     PREDICTION(i, 0), b, b; \
	VPADDD     PREDICTION(i, 1), c, c; \
	VPACKSSDW  c, b, b

// Magnitudes 0 and 1 adapt the delta alike, which leaves the eight entries of msAdaptation from the second on.
#define MS_ADAPTATION(a, b, c, d, i, n, UNPACK) \
	VPABSW         a, c;                         \
	VPSUBUSW       one<>(SB), c, c;              \
	VPMULLW        twiceInBothBytes<>(SB), c, c; \
	VPADDW         oneInHighByte<>(SB), c, c;    \
	VBROADCASTI128 ·msAdaptation+2(SB), d;       \
	VPSHUFB        c, d, d

#define MS_STEP(a, b, c, d, i, n, UNPACK) \
	VPMULLW STEP(i), d, c;        \
	VPMULHW STEP(i), d, d;        \
	VPSRLW  $8, c, c;             \
	VPSLLW  $8, d, d;             \
	VPOR    d, c, c;              \
	VPMAXSW minDelta<>(SB), c, c; \
	VMOVDQA c, d

#define MS_CHOICES \
	ALL(MS_PREDICT);     \
	ALL(DIVIDE);         \
	ALL(MS_FIND_LIMIT);  \
	ALL(STORE_UNDER);    \
	ALL(LOAD_COST);      \
	ALL(CHOOSE_LEVEL);   \
	ALL(MS_APPLY_LIMIT); \
	ALL(MS_SAMPLE);      \
	ALL(MS_ADAPTATION);  \
	ALL(MS_STEP)

#define IMA_STORE_SIZES(size, i) \
	VMOVDQU size, SIZE(0, i); \
	VPSRLW  $1, size, Y0;     \
	VPSRLW  $2, size, Y1;     \
	VPSRLW  $3, size, Y2;     \
	VMOVDQU Y0, SIZE(1, i);   \
	VMOVDQU Y1, SIZE(2, i);   \
	VMOVDQU Y2, SIZE(3, i)

// IMA_FRACTION leaves the dividend and the divisor of imaLevelUnder in a and b.
#define IMA_FRACTION(a, b, c, d, i, n, UNPACK) \
	VMOVDQU  LAST(i), b;                     \
	UNPACK   SIZE(0, i), b, b;               \
	VPMADDWD imaDividendFactors<>(SB), b, a; \
	VPMADDWD imaDivisorFactors<>(SB), b, b;  \
	VMOVDQU  WIDE_SAMPLE, c;                 \
	VPSLLD   $3, c, c;                       \
	VPADDD   c, a, a

// IMA_CHANGE leaves the level's magnitude in d, and the size of its change in b.
#define IMA_CHANGE(a, b, c, d, i, n, UNPACK) \
	VPSRAW   $15, a, d;        \
	VPXOR    a, d, d;          \
	VPAND    one<>(SB), d, b;  \
	VPMULLW  SIZE(2, i), b, b; \
	VPSRLW   $2, d, c;         \
	VPMULLW  SIZE(0, i), c, c; \
	VPADDW   SIZE(3, i), b, b; \
	VPADDW   c, b, b;          \
	VPAND    two<>(SB), d, c;  \
	VPCMPEQW two<>(SB), c, c;  \
	VPAND    SIZE(1, i), c, c; \
	VPADDW   c, b, b

// A change can pass 32767, so IMA_SAMPLE adds it as an unsigned number: to the sample
// with its sign bit flipped, or for a negative level to the complement of that.
#define IMA_SAMPLE(a, b, c, d, i, n, UNPACK) \
	VMOVDQU  a, LEVEL(i, n);      \
	VPSRAW   $15, a, a;           \
	VPXOR    signBit<>(SB), a, a; \
	VPXOR    LAST(i), a, c;       \
	VPADDUSW c, b, b;             \
	VPXOR    a, b, b

#define IMA_STEP(a, b, c, d, i, n, UNPACK) \
	VBROADCASTI128 imaIndexRises<>(SB), c; \
	VPSHUFB        d, c, c;                \
	VPADDW         STEP(i), c, c;          \
	VPSUBUSW       one<>(SB), c, c;        \
	VPMINUW        maxIndex<>(SB), c, c;   \
	VPBROADCASTQ   ·imaHalfGrowth(SB), a;  \
	VPSHUFB        d, a, d;                \
	VPSLLW         $8, d, d;               \
	VPMULHUW       SIZE(0, i), d, d

#define IMA_CHOICES \
	VMOVDQU   STEP(0), Y2;         \
	VPACKUSWB STEP(16), Y2, Y2;    \
	LOOK_UP_STEPS(sixteens<>(SB)); \
	IMA_STORE_SIZES(Y4, 0);        \
	IMA_STORE_SIZES(Y5, 16);       \
	ALL(IMA_FRACTION);             \
	ALL(DIVIDE);                   \
	ALL(LOAD_COST);                \
	ALL(STORE_UNDER);              \
	ALL(CHOOSE_LEVEL);             \
	ALL(IMA_CHANGE);               \
	ALL(IMA_SAMPLE);               \
	ALL(IMA_STEP)

// MEASURE stores a choice's state. It pairs its error with its shortfall, in b for
// the first half of the lanes and in c for the second.
#define MEASURE(a, b, c, d, i, n, UNPACK) \
	VMOVDQU    b, NEXT_LAST(i, n); \
	VMOVDQU    c, NEXT_STEP(i, n); \
	VPSUBSW    SAMPLE, b, a;       \
	VMOVDQU    WANTED_STEP, c;     \
	VPSUBUSW   d, c, d;            \
	VPUNPCKLWD d, a, b;            \
	VPUNPCKHWD d, a, c

// ADD_COST turns those pairs into the cost of the whole path.
#define ADD_COST(a, b, c, d, i, n, UNPACK) \
	VPMADDWD  b, b, b;                 \
	VPMADDWD  c, c, c;                 \
	VCVTDQ2PS b, b;                    \
	VCVTDQ2PS c, c;                    \
	VADDPS    PARENT_COST(i, 0), b, b; \
	VADDPS    PARENT_COST(i, 1), c, c

// COMPETE compares the costs in b and c with those of a rival. It keeps the
// lower costs, and leaves in a the mask of the lanes that the rival won.
#define COMPETE(a, b, c, d, rivalB, rivalC) \
	VCMPPS    $1, b, rivalB, a; \
	VCMPPS    $1, c, rivalC, d; \
	VPACKSSDW d, a, a;          \
	VMINPS    rivalB, b, b;     \
	VMINPS    rivalC, c, c

#define WINNER(mask, own, rival, y) \
	VMOVDQU   own, y; \
	VPBLENDVB mask, rival, y, y

#define BROADCAST(instruction, from, to) \
	instruction from, Y0; \
	VMOVDQU     Y0, to

#define LOAD_PREDICTOR(a, b, c, d, i, n, UNPACK) \
	LOAD_HALF(paths_predictor, i, n, a, b); \
	VMOVDQU a, PREDICTOR(i, n)

// SET_UP loads the first two arguments, aligns the scratch space, and fills in what is the same for all targets.
#define SET_UP \
	MOVQ         p+0(FP), BX;                \
	MOVQ         targets_base+8(FP), SI;     \
	MOVQ         targets_len+16(FP), CX;     \
	LEAQ         63(SP), R8;                 \
	ANDQ         $~63, R8;                   \
	ALL(LOAD_PREDICTOR);                     \
	MOVL         $const_msMaxChange, AX;     \
	VMOVD        AX, X0;                     \
	VCVTDQ2PS    X0, X0;                     \
	BROADCAST(VPBROADCASTD, X0, MAX_CHANGE); \
	BROADCAST(VMOVDQU, zero<>(SB), FIRST_COST)

// COSTS leaves the cost of each choice in b and c, and its state in the scratch space.
#define COSTS(CHOICES) \
	BROADCAST(VPBROADCASTW, target_sample(SI), SAMPLE);          \
	BROADCAST(VPBROADCASTD, target_sample(SI), WIDE_SAMPLE);     \
	BROADCAST(VPBROADCASTW, target_offsets(SI), OFFSET(0));      \
	BROADCAST(VPBROADCASTW, (target_offsets+2)(SI), OFFSET(1));  \
	BROADCAST(VPBROADCASTW, target_wantedStep(SI), WANTED_STEP); \
	CHOICES;                                                     \
	ALL(MEASURE);                                                \
	ALL(ADD_COST)

#define NEXT_TARGET(label) \
	ADDQ $target__size, SI; \
	DECQ CX;                \
	JNZ  label;             \
	VZEROUPPER

// TAKE_CHEAPER moves a vector of paths on by the low choice, unless the high one is cheaper.
#define TAKE_CHEAPER(a, b, c, d, highB, highC, i) \
	COMPETE(a, b, c, d, highB, highC);              \
	WINNER(a, NEXT_LAST(i, 0), NEXT_LAST(i, 1), d); \
	VMOVDQU      d, LAST(i);                        \
	WINNER(a, NEXT_STEP(i, 0), NEXT_STEP(i, 1), d); \
	VMOVDQU      d, STEP(i);                        \
	VEXTRACTF128 $0, b, (paths_cost+4*i)(BX);       \
	VEXTRACTF128 $0, c, (paths_cost+4*i+16)(BX);    \
	VEXTRACTF128 $1, b, (paths_cost+4*i+32)(BX);    \
	VEXTRACTF128 $1, c, (paths_cost+4*i+48)(BX)

// STORE_WINNERS interleaves a 16-bit field of the winners of the low and the high choice,
// whose masks are in Y0 and Y4, and stores it for all 32 paths.
#define STORE_WINNERS(FIELD, lowerLow, upperLow, lowerHigh, upperHigh) \
	WINNER(Y0, lowerLow, upperLow, Y8);   \
	WINNER(Y4, lowerHigh, upperHigh, Y9); \
	VPUNPCKLWD  Y9, Y8, Y10;              \
	VPUNPCKHWD  Y9, Y8, Y11;              \
	VINSERTI128 $1, X11, Y10, Y8;         \
	VPERM2I128  $0x31, Y11, Y10, Y9;      \
	VMOVDQU     Y8, FIELD(0);             \
	VMOVDQU     Y9, FIELD(16)

// STORE_COSTS does the same for half n of the costs.
#define STORE_COSTS(low, high, n) \
	VUNPCKLPS    high, low, Y8;                    \
	VUNPCKHPS    high, low, Y9;                    \
	VMOVUPS      X8, (paths_cost+32*n)(BX);        \
	VMOVUPS      X9, (paths_cost+32*n+16)(BX);     \
	VEXTRACTF128 $1, Y8, (paths_cost+32*n+64)(BX); \
	VEXTRACTF128 $1, Y9, (paths_cost+32*n+80)(BX)

// STORE_LINKS subtracts the mask, which is -1 where the upper parent won.
#define STORE_LINKS(mask, n) \
	WINNER(mask, LEVEL(0, n), LEVEL(16, n), Y8); \
	VPADDW  Y8, Y8, Y8;                          \
	VPSUBW  mask, Y8, Y8;                        \
	VMOVDQU Y8, (const_pathCount*n)(DI)

#define MS_STORE_OLDER STORE_WINNERS(OLDER, LAST(0), LAST(16), LAST(0), LAST(16))

// BRANCH is branchPlain for one codec. IMA has no use for the older sample, and does not store it.
#define BRANCH(CHOICES, STORE_OLDER) \
	MOVQ links_base+32(FP), DI;                                                                \
	SET_UP;                                                                                    \
target:                                                                                        \
	BROADCAST(VPBROADCASTD, paths_cost(BX), FIRST_COST);                                       \
	COSTS(CHOICES);                                                                            \
	COMPETE(Y0, Y1, Y2, Y3, Y9, Y10);                                                          \
	COMPETE(Y4, Y5, Y6, Y7, Y13, Y14);                                                         \
	STORE_WINNERS(STEP, NEXT_STEP(0, 0), NEXT_STEP(16, 0), NEXT_STEP(0, 1), NEXT_STEP(16, 1)); \
	STORE_OLDER;                                                                               \
	STORE_WINNERS(LAST, NEXT_LAST(0, 0), NEXT_LAST(16, 0), NEXT_LAST(0, 1), NEXT_LAST(16, 1)); \
	STORE_COSTS(Y1, Y5, 0);                                                                    \
	STORE_COSTS(Y2, Y6, 1);                                                                    \
	STORE_LINKS(Y0, 0);                                                                        \
	STORE_LINKS(Y4, 1);                                                                        \
	ADDQ $(2*const_pathCount), DI;                                                             \
	NEXT_TARGET(target)

// Each frame holds the 13 rows of scratch space, and room to align them.

// func followIMAAVX2(p *paths, targets []target)
TEXT ·followIMAAVX2(SB), 0, $1728-32
	SET_UP

target:
	COSTS(IMA_CHOICES)
	TAKE_CHEAPER(Y0, Y1, Y2, Y3, Y5, Y6, 0)
	TAKE_CHEAPER(Y8, Y9, Y10, Y11, Y13, Y14, 16)
	NEXT_TARGET(target)
	RET

// func branchIMAAVX2(p *paths, targets []target, links []linkRow)
TEXT ·branchIMAAVX2(SB), 0, $1728-56
	BRANCH(IMA_CHOICES, NOP)
	RET

// func branchMSAVX2(p *paths, targets []target, links []linkRow)
TEXT ·branchMSAVX2(SB), 0, $1728-56
	BRANCH(MS_CHOICES, MS_STORE_OLDER)
	RET
