package script

import (
	"context"
	"time"

	"github.com/goail/goail/ail/sample"
)

// Play plays one sound of a known length to its end, as music.
func (s *Session) Play(ctx context.Context, name string, length time.Duration) error {
	s.ctx = ctx
	s.catchUp()
	return s.reportOnce(func() error {
		if err := s.playMusic(name, true); err != nil {
			return err
		}
		if err := s.pass(length); err != nil {
			return err
		}
		return s.passWhile(time.Millisecond, s.sys.IsStreamPlaying)
	})
}

// Loop plays one sound without a seam, as the game plays an endless effect, and lets the time d pass.
func (s *Session) Loop(ctx context.Context, name string, d time.Duration) error {
	s.ctx = ctx
	parts, _, err := s.library.ReadSample(ctx, name)
	if err == nil {
		_, err = s.sys.PlaySampleParts(parts, firstGivenUser, sample.PitchbendNormal, sample.Forever, sample.MaxVolume, sample.PanCentre)
	}
	if err != nil {
		return err
	}
	return s.pass(d)
}
