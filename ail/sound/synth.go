package sound

import (
	"errors"

	"github.com/jfreymuth/vorbis"
)

// A synth turns the audio packets of one Vorbis stream into frames. Damage
// that vetting the set-up header cannot rule out makes the decoder index past
// its tables, so every call to it is guarded.
type synth struct {
	decoder  vorbis.Decoder
	channels int
	mix      downmix
	floats   []float32
	samples  []int16
}

func newSynth(ident []byte, setup *setup) (*synth, error) {
	s := &synth{channels: setup.channels, mix: vorbisLayouts[setup.channels].downmix()}
	err := guarded(func() error {
		return errors.Join(s.decoder.ReadHeader(ident), s.decoder.ReadHeader(setup.repaired()))
	})
	if err != nil {
		return nil, errBadSetup
	}
	s.floats = make([]float32, s.decoder.BufferSize())
	s.samples = make([]int16, s.decoder.BufferSize())
	return s, nil
}

// decode returns that many frames, silent where the packet does not give them.
// They are valid until the next call.
func (s *synth) decode(packet []byte, frames int) []int16 {
	var floats []float32
	err := guarded(func() (err error) {
		floats, err = s.decoder.DecodeInto(packet, s.floats)
		return err
	})
	if err != nil {
		s.decoder.Clear()
	}
	for i, v := range floats {
		s.samples[i] = quantize(float64(v))
	}
	clear(s.samples[len(floats):])
	return s.mix.apply(s.samples[:frames*s.channels])
}

func guarded(f func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = ErrMalformed
		}
	}()
	return f()
}
