//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "ima_amd64.h"

// These are the AVX2 versions of followPlain and branchPlain. The 32 paths fill four vectors.
//
// The work on one vector is a long chain in which each instruction waits for the last. So it is
// cut into short stages, and ALL runs a stage on the four vectors before the next stage starts.
// A stage takes the vector's four registers, a to d, and the number i of its first path.
//
//	BX  the paths           SI  the target, advancing
//	R8  the scratch space   CX  the number of targets left
//	DI  the row of links

#define FIRST(STAGE) STAGE(Y0, Y1, Y2, Y3, 0)

#define FIRST_TWO(STAGE) \
	FIRST(STAGE); \
	STAGE(Y4, Y5, Y6, Y7, 8)

#define ALL(STAGE) \
	FIRST_TWO(STAGE);            \
	STAGE(Y8, Y9, Y10, Y11, 16); \
	STAGE(Y12, Y13, Y14, Y15, 24)

#define CONSTANT(name, value) \
	DATA  name<>+0(SB)/4, $(value);  \
	DATA  name<>+4(SB)/4, $(value);  \
	DATA  name<>+8(SB)/4, $(value);  \
	DATA  name<>+12(SB)/4, $(value); \
	DATA  name<>+16(SB)/4, $(value); \
	DATA  name<>+20(SB)/4, $(value); \
	DATA  name<>+24(SB)/4, $(value); \
	DATA  name<>+28(SB)/4, $(value); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

CONSTANT(zero, 0)
CONSTANT(one, 1)
CONSTANT(two, 2)
CONSTANT(floatOne, 0x3f800000)
CONSTANT(sixteens, 0x10101010)
CONSTANT(lowestSample, -32768)
CONSTANT(highestSample, 32767)
CONSTANT(lowestLevel, const_lowestLevel)
CONSTANT(highestLevel, const_highestLevel)
CONSTANT(upperParent, const_upperParent<<16)
CONSTANT(maxIndex, const_imaMaxIndex)
CONSTANT(minDelta, const_msMinDelta)
CONSTANT(maxChange, 0x47a9ec00) // msMaxChange, as a float

// The scratch space starts with rows that hold 32 bits for each path.
#define ROW(row, i)      (128*(row)+4*(i))(R8)
#define PREDICTION(i)    ROW(0, i)
#define OLDER(i)         ROW(1, i) // the last sample, in the upper 16 bits
#define PARENT_COST(i)   ROW(2, i)
#define LOW_LEVEL(i)     ROW(3, i)
#define HIGH_LEVEL(i)    ROW(4, i)
#define LOW_COST(i)      ROW(5, i) // this and the next two keep the results of the low choice
#define LOW_HISTORY(i)   ROW(6, i)
#define LOW_STEP(i)      ROW(7, i)
#define SIZE(shift, i)   ROW(8+shift, i) // the step size, shifted right by 0 to 3
#define FLOAT_SIZE(i)    ROW(12, i)
#define INDEX(i)         ROW(13, i)

// These vectors hold the same value for every path.
#define SAMPLE      ROW(14, 0)
#define BELOW       ROW(14, 8)
#define ABOVE       ROW(14, 16)
#define WANTED_STEP ROW(14, 24)
#define FIRST_COST  ROW(15, 0)
#define WEIGHT      ROW(15, 8)

// This holds the IMA step sizes as they are looked up, with 16 bits for each path.
#define LOOKED_UP(i) (128*15+64+2*(i))(R8)

#define BROADCAST(from, to) \
	VPBROADCASTD from, Y0; \
	VMOVDQU      Y0, to

// INVERT takes the step size in d, and leaves it as a float in b and its inverse in c.
#define INVERT(a, b, c, d, i) \
	VMOVDQU   d, SIZE(0, i);     \
	VCVTDQ2PS d, b;              \
	VMOVUPS   floatOne<>(SB), c; \
	VDIVPS    b, c, c

// PREDICT leaves the change from the prediction to the target in a. It loads by halves, as the
// history was stored, because most processors cannot forward two stores to one load.
#define PREDICT(a, b, c, d, i) \
	LOAD_HALVES(paths_history+4*i, a, b);     \
	VPMADDWD (paths_predictor+4*i)(BX), a, b; \
	VPSRAD   $8, b, b;                        \
	VMOVDQU  b, PREDICTION(i);                \
	VPSLLD   $16, a, a;                       \
	VMOVDQU  a, OLDER(i);                     \
	VMOVDQU  SAMPLE, a;                       \
	VPSUBD   b, a, a

#define LOAD_HALVES(offset, y, spare) \
	VBROADCASTI128 (offset)(BX), y;        \
	VBROADCASTI128 (offset+16)(BX), spare; \
	VPBLENDD       $0xf0, spare, y, y

// DIVIDE turns the change in a into the level under it.
#define DIVIDE(a, b, c, d, i) \
	VPSLLD     $3, d, d; \
	VPADDD     d, a, a;  \
	VCVTDQ2PS  a, a;     \
	VMULPS     c, a, a;  \
	VCVTTPS2DQ a, a;     \
	VPADDD     lowestLevel<>(SB), a, a

// CHOOSE_LEVELS takes the level under the change in a, and the range of levels in c and d.
#define CHOOSE_LEVELS(a, b, c, d, i) \
	VPSUBD  one<>(SB), d, b;  \
	VPMINSD b, a, a;          \
	VPMAXSD c, a, a;          \
	VPADDD  ABOVE, a, b;      \
	VPSUBD  BELOW, a, a;      \
	VPMINSD d, b, b;          \
	VPMAXSD c, a, a;          \
	VMOVDQU b, HIGH_LEVEL(i); \
	VMOVDQU a, LOW_LEVEL(i)

// Each codec has two macros, which take ALL or FIRST:
//
//	LEVELS  finds the two levels of each path, and leaves the low one in a.
//	STEP    takes a level in a and keeps it there. It leaves the level's change in b,
//	        the next step in c, and that step's size in d, as a float.

#define MS_SIZE(a, b, c, d, i) VPMOVZXWD (paths_step+2*i)(BX), d

#define MS_RANGE(a, b, c, d, i) \
	VMULPS     maxChange<>(SB), c, c;    \
	VCVTTPS2DQ c, c;                     \
	VPMINSD    highestLevel<>(SB), c, d; \
	VPSIGND    lowestLevel<>(SB), c, c;  \
	VPMAXSD    lowestLevel<>(SB), c, c

#define MS_LEVELS(EACH) \
	EACH(MS_SIZE);  \
	EACH(INVERT);   \
	EACH(PREDICT);  \
	EACH(DIVIDE);   \
	EACH(MS_RANGE); \
	EACH(CHOOSE_LEVELS)

// The delta fits in 16 bits, so VPMADDWD multiplies by it. Magnitudes 0 and 1 adapt it
// alike, which leaves the eight entries of msAdaptation from the second on.
#define MS_CHANGE(a, b, c, d, i) \
	VPABSD   a, c;                      \
	VPSUBUSW one<>(SB), c, c;           \
	VPERMD   ·msAdaptation+4(SB), c, c; \
	VPMADDWD SIZE(0, i), a, b

#define MS_ADAPT(a, b, c, d, i) \
	VPMADDWD  SIZE(0, i), c, c;     \
	VPSRLD    $8, c, c;             \
	VPMAXSD   minDelta<>(SB), c, c; \
	VCVTDQ2PS c, d

#define MS_STEP(EACH) \
	EACH(MS_CHANGE); \
	EACH(MS_ADAPT)

#define IMA_SIZE(a, b, c, d, i) \
	VPMOVZXWD (paths_step+2*i)(BX), d; \
	VMOVDQU   d, INDEX(i);             \
	VPMOVZXWD LOOKED_UP(i), d;         \
	INVERT(a, b, c, d, i);             \
	VMOVUPS   b, FLOAT_SIZE(i)

// IMA_SCALE makes the change in a what DIVIDE expects, and stores the parts of the step.
#define IMA_SCALE(a, b, c, d, i) \
	VPSLLD  $2, a, a;      \
	VPSRLD  $1, d, b;      \
	VPSUBD  b, a, a;       \
	VMOVDQU b, SIZE(1, i); \
	VPSRLD  $2, d, b;      \
	VMOVDQU b, SIZE(2, i); \
	VPSRLD  $3, d, b;      \
	VMOVDQU b, SIZE(3, i)

#define IMA_RANGE(a, b, c, d, i) \
	VMOVDQU lowestLevel<>(SB), c; \
	VMOVDQU highestLevel<>(SB), d

#define IMA_LEVELS(EACH) \
	VMOVDQU   paths_step(BX), Y2;          \
	VPACKUSWB (paths_step+32)(BX), Y2, Y2; \
	LOOK_UP_STEPS(sixteens<>(SB));         \
	VMOVDQU   Y4, LOOKED_UP(0);            \
	VMOVDQU   Y5, LOOKED_UP(16);           \
	EACH(PREDICT);                         \
	EACH(IMA_SIZE);                        \
	EACH(IMA_SCALE);                       \
	EACH(DIVIDE);                          \
	EACH(IMA_RANGE);                       \
	EACH(CHOOSE_LEVELS)

// IMA_CHANGE leaves the magnitude in d and the size of its change in b.
#define IMA_CHANGE(a, b, c, d, i) \
	VPSRAD   $31, a, d;        \
	VPXOR    a, d, d;          \
	VPAND    one<>(SB), d, b;  \
	VPMADDWD SIZE(2, i), b, b; \
	VPSRLD   $2, d, c;         \
	VPMADDWD SIZE(0, i), c, c; \
	VPADDD   SIZE(3, i), b, b; \
	VPADDD   c, b, b;          \
	VPAND    two<>(SB), d, c;  \
	VPCMPEQD two<>(SB), c, c;  \
	VPAND    SIZE(1, i), c, c; \
	VPADDD   c, b, b

#define IMA_SIGN(a, b, c, d, i) \
	VPOR    one<>(SB), a, c;            \
	VPSIGND c, b, b;                    \
	VPERMD  ·imaIndexChanges(SB), d, c; \
	VPERMPS ·imaStepGrowth(SB), d, d

#define IMA_ADAPT(a, b, c, d, i) \
	VPADDD  INDEX(i), c, c;       \
	VPMAXSD zero<>(SB), c, c;     \
	VPMINSD maxIndex<>(SB), c, c; \
	VMULPS  FLOAT_SIZE(i), d, d

#define IMA_STEP(EACH) \
	EACH(IMA_CHANGE); \
	EACH(IMA_SIGN);   \
	EACH(IMA_ADAPT)

// NEXT_SAMPLE takes the change in b. It leaves the squared error in a and the history in b.
#define NEXT_SAMPLE(a, b, c, d, i) \
	VPADDD    PREDICTION(i), b, b;       \
	VPMAXSD   lowestSample<>(SB), b, b;  \
	VPMINSD   highestSample<>(SB), b, b; \
	VPSUBD    SAMPLE, b, a;              \
	VCVTDQ2PS a, a;                      \
	VMULPS    a, a, a;                   \
	VPBLENDW  $0xaa, OLDER(i), b, b

// KEEP_LOW keeps the results of the low choice, and LOAD_HIGH starts the high one.
#define KEEP_LOW(a, b, c, d, i) \
	VMOVUPS a, LOW_COST(i);    \
	VMOVDQU b, LOW_HISTORY(i); \
	VMOVDQU c, LOW_STEP(i)

#define LOAD_HIGH(a, b, c, d, i) VMOVDQU HIGH_LEVEL(i), a

#define SET_UP \
	LEAQ 63(SP), R8; \
	ANDQ $~63, R8

#define LOAD_TARGET \
	BROADCAST(target_sample(SI), SAMPLE); \
	BROADCAST(target_below(SI), BELOW);   \
	BROADCAST(target_above(SI), ABOVE)

#define NEXT_TARGET(label) \
	ADDQ $target__size, SI; \
	DECQ CX;                \
	JNZ  label;             \
	VZEROUPPER

// TAKE_NEARER stores the high choice if its error is less, and otherwise the low one.
#define TAKE_NEARER(a, b, c, d, i) \
	VCMPPS       $5, LOW_COST(i), a, d;      \
	VBLENDVPS    d, LOW_HISTORY(i), b, b;    \
	VBLENDVPS    d, LOW_STEP(i), c, c;       \
	VMINPS       LOW_COST(i), a, a;          \
	VADDPS       (paths_cost+4*i)(BX), a, a; \
	VMOVUPS      a, (paths_cost+4*i)(BX);    \
	VMOVDQU      b, (paths_history+4*i)(BX); \
	VPACKUSDW    c, c, c;                    \
	VPERMQ       $0x08, c, c;                \
	VEXTRACTI128 $0, c, (paths_step+2*i)(BX)

// FOLLOW is the body of followPlain.
#define FOLLOW(EACH, LEVELS, STEP) \
	SET_UP;            \
target:                \
	LOAD_TARGET;       \
	LEVELS(EACH);      \
	STEP(EACH);        \
	EACH(NEXT_SAMPLE); \
	EACH(KEEP_LOW);    \
	EACH(LOAD_HIGH);   \
	STEP(EACH);        \
	EACH(NEXT_SAMPLE); \
	EACH(TAKE_NEARER); \
	NEXT_TARGET(target)

#define LOAD_COST(a, b, c, d, i) \
	LOAD_HALVES(paths_cost+4*i, a, b); \
	VSUBPS  FIRST_COST, a, a;          \
	VMOVUPS a, PARENT_COST(i)

// LINK puts the level in the upper 16 bits of c, as a link. It turns d into the step's shortfall.
#define LINK(a, b, c, d, i) \
	VPSLLD $17, a, a;         \
	VPOR   a, c, c;           \
	VSUBPS WANTED_STEP, d, d; \
	VMINPS zero<>(SB), d, d;  \
	VMULPS d, d, d

#define ADD_COSTS(a, b, c, d, i) \
	VMULPS WEIGHT, d, d;         \
	VADDPS PARENT_COST(i), d, d; \
	VADDPS d, a, a

// COMPETE replaces the child of a lower parent by that of the upper one where that is cheaper.
#define COMPETE(cost, history, step, upperCost, upperHistory, upperStep, mask) \
	VCMPPS    $1, cost, upperCost, mask;               \
	VPOR      upperParent<>(SB), upperStep, upperStep; \
	VMINPS    upperCost, cost, cost;                   \
	VBLENDVPS mask, upperHistory, history, history;    \
	VBLENDVPS mask, upperStep, step, step

// CHILDREN takes a level in each a, and leaves the 16 winners in the first two vectors.
#define CHILDREN(STEP) \
	STEP(ALL);                            \
	ALL(LINK);                            \
	ALL(NEXT_SAMPLE);                     \
	ALL(ADD_COSTS);                       \
	COMPETE(Y0, Y1, Y2, Y8, Y9, Y10, Y3); \
	COMPETE(Y4, Y5, Y6, Y12, Y13, Y14, Y7)

#define INTERLEAVE(low, high, offset) \
	VMOVDQU      low, Y9;                 \
	VPUNPCKLDQ   high, Y9, Y8;            \
	VPUNPCKHDQ   high, Y9, Y9;            \
	VMOVDQU      X8, (offset)(BX);        \
	VMOVDQU      X9, (offset+16)(BX);     \
	VEXTRACTI128 $1, Y8, (offset+32)(BX); \
	VEXTRACTI128 $1, Y9, (offset+48)(BX)

// STORE_CHILDREN stores the winners of both choices, from number i on, as paths 2i to 2i+15.
#define STORE_CHILDREN(a, b, c, d, i) \
	VMOVDQU  LOW_STEP(i), Y8;                         \
	VPSLLD   $16, c, d;                               \
	VPBLENDW $0xaa, d, Y8, d;                         \
	VMOVDQU  d, (paths_step+4*i)(BX);                 \
	VPSRLD   $16, Y8, d;                              \
	VPBLENDW $0xaa, c, d, d;                          \
	VMOVDQU  d, (4*i)(DI);                            \
	INTERLEAVE(LOW_HISTORY(i), b, paths_history+8*i); \
	INTERLEAVE(LOW_COST(i), a, paths_cost+8*i)

// BRANCH is the body of branchPlain.
#define BRANCH(weight, LEVELS, STEP) \
	SET_UP;                                        \
	BROADCAST(weight(SB), WEIGHT);                 \
target:                                            \
	LOAD_TARGET;                                   \
	BROADCAST(target_wantedStep(SI), WANTED_STEP); \
	BROADCAST(paths_cost(BX), FIRST_COST);         \
	ALL(LOAD_COST);                                \
	LEVELS(ALL);                                   \
	CHILDREN(STEP);                                \
	FIRST_TWO(KEEP_LOW);                           \
	ALL(LOAD_HIGH);                                \
	CHILDREN(STEP);                                \
	FIRST_TWO(STORE_CHILDREN);                     \
	ADDQ $(2*const_pathCount), DI;                 \
	NEXT_TARGET(target)

// Each frame holds the 16 rows of scratch space, and room to align them.

// func followIMAAVX2(p *paths, targets []target)
TEXT ·followIMAAVX2(SB), 0, $2112-32
	MOVQ p+0(FP), BX
	MOVQ targets_base+8(FP), SI
	MOVQ targets_len+16(FP), CX
	FOLLOW(ALL, IMA_LEVELS, IMA_STEP)
	RET

// func followMSAVX2(p *paths, targets []target)
TEXT ·followMSAVX2(SB), 0, $2112-32
	MOVQ p+0(FP), BX
	MOVQ targets_base+8(FP), SI
	MOVQ targets_len+16(FP), CX
	FOLLOW(ALL, MS_LEVELS, MS_STEP)
	RET

// func followEightMSAVX2(p *paths, targets []target)
TEXT ·followEightMSAVX2(SB), 0, $2112-32
	MOVQ p+0(FP), BX
	MOVQ targets_base+8(FP), SI
	MOVQ targets_len+16(FP), CX
	FOLLOW(FIRST, MS_LEVELS, MS_STEP)
	RET

// func branchIMAAVX2(p *paths, targets []target, links [][pathCount]link)
TEXT ·branchIMAAVX2(SB), 0, $2112-56
	MOVQ p+0(FP), BX
	MOVQ targets_base+8(FP), SI
	MOVQ targets_len+16(FP), CX
	MOVQ links_base+32(FP), DI
	BRANCH(·imaShortfallWeight, IMA_LEVELS, IMA_STEP)
	RET

// func branchMSAVX2(p *paths, targets []target, links [][pathCount]link)
TEXT ·branchMSAVX2(SB), 0, $2112-56
	MOVQ p+0(FP), BX
	MOVQ targets_base+8(FP), SI
	MOVQ targets_len+16(FP), CX
	MOVQ links_base+32(FP), DI
	BRANCH(·msShortfallWeight, MS_LEVELS, MS_STEP)
	RET
