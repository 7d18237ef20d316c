package adpcm

import "math"

// A target is a sample to be encoded.
type target struct {
	sample     int32
	change     int32    // How far the sample is from what the true samples before it predict.
	offsets    [2]int16 // How far the low and the high choice are from the level just under the sample.
	wantedStep int16    // The step that the next few samples need.
}

// appendTargets appends a target for each sample. It leaves their change and wantedStep at 0.
func appendTargets(targets []target, samples []int16) []target {
	// At full scale the decoder's clamp hides an overshoot, so the greatest change costs no more
	// than a small one, and it keeps the step large for the next edge.
	const fullScale = 32700
	for _, sample := range samples {
		t := target{sample: int32(sample), offsets: [2]int16{0, 1}}
		if sample > fullScale {
			t.offsets[1] = levelRange
		} else if sample < -fullScale {
			t.offsets[0] = -levelRange
		}
		targets = append(targets, t)
	}
	return targets
}

// The search sees only five samples ahead, but a step may need longer to grow before a loud passage.
// Two rules make up for that:
//
//   - A choice costs the square of its error, plus the square of how far its step falls short of
//     wantedStep. For IMA, half the step is compared.
//   - Just before a sudden attack, one choice overshoots on purpose, because only a large level raises the step.
//
// These values gave the least error on music and speech. All but the last are in 64ths.
const (
	imaWantedStep = 18 // The share of a coming change that the step should have.
	msWantedStep  = 12
	comingDecay   = 54  // A coming change is multiplied by this for each sample that it lies ahead.
	recentDecay   = 58  // A past change is multiplied by this for each sample that it lies behind.
	attackRatio   = 224 // In an attack, the coming changes are this much larger than the recent ones.
	overshoot     = 2   // The extra levels before an attack.
)

// lookAhead applies those rules to targets, which follow the state start.
func (c Codec) lookAhead(targets []target, start state, p predictor) {
	for i := range targets {
		t := &targets[i]
		t.change = t.sample - p.predict(start)
		start.last, start.older = t.sample, start.last
	}

	share := int32(imaWantedStep)
	if c == MS {
		share = msWantedStep
	}
	var coming int32
	for i := len(targets) - 1; i >= 0; i-- {
		t := &targets[i]
		t.wantedStep = int16(min(coming*share>>6, math.MaxInt16))
		coming = max(t.change, -t.change, coming*comingDecay>>6)
	}

	var recent int32
	for i := range targets {
		t := &targets[i]
		recent = max(t.change, -t.change, recent*recentDecay>>6)
		// The 1 keeps the rounding of very quiet sound from counting as an attack.
		if int64(t.wantedStep) <= int64(recent)*int64(attackRatio*share)>>12+1 {
			continue
		}
		if t.change > 0 {
			t.offsets[1] = max(t.offsets[1], 1+overshoot)
		} else {
			t.offsets[0] = min(t.offsets[0], -overshoot)
		}
	}
}
