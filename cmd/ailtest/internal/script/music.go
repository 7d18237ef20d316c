package script

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/goail/goail/ail"
)

// Play plays one sound of a known length to its end, as music.
func (s *Session) Play(ctx context.Context, name string, length time.Duration) error {
	s.begin(ctx)
	if err := s.playMusic(args{"music": name}); err != nil {
		return err
	}
	err := s.wait(length)
	for err == nil && s.sys.IsStreamPlaying() {
		err = s.pass(time.Millisecond)
	}
	return err
}

func (s *Session) playMusic(a args) error {
	name := a.text("music")
	path, err := s.library.MusicPath(name)
	if err == nil && path == "" {
		path, err = s.spoolMusic(name)
	}
	if err != nil {
		return err
	}
	s.musicNames[path] = name
	return s.startMusic(func() error { return s.sys.PlayStream(path) })
}

func (s *Session) playCD(a args) error {
	return s.startMusic(func() error { return s.sys.PlayCD(a.int("track")) })
}

func (s *Session) startMusic(play func() error) error {
	err := s.once(play)
	if piece := s.sys.StreamStatus().Current; err == nil && piece != nil {
		s.answer("playing " + s.origin(piece))
	}
	return err
}

// spoolMusic gives a sound a file of its own, which is all that PlayStream can play.
func (s *Session) spoolMusic(name string) (path string, err error) {
	if path := s.spooled[name]; path != "" {
		return path, nil
	}
	if s.spool == "" {
		if s.spool, err = os.MkdirTemp("", "ailtest"); err != nil {
			return "", err
		}
	}
	file, err := os.CreateTemp(s.spool, "")
	if err != nil {
		return "", err
	}
	_, err = s.library.Export(s.ctx, name, file)
	if err = errors.Join(err, file.Close()); err == nil {
		s.spooled[name] = file.Name()
	}
	return file.Name(), err
}

func (s *Session) discPath(name string) string {
	return pick(key(name) == "none", "", s.library.Path(name))
}

func (s *Session) checkDisc(name string) (err error) {
	path := s.discPath(name)
	if s.library.UseDisc(path); path != "" {
		_, err = s.library.OpenDisc(path)
	}
	return err
}

func (s *Session) useDisc(name string) {
	s.disc = s.discPath(name)
	s.library.UseDisc(s.disc)
	s.sys.SetDiscImage(s.disc)
	clear(s.samples)
	clear(s.spooled)
}

func suspend(sys *ail.System, on bool) {
	if on {
		sys.SuspendStreamOutput()
	} else {
		sys.ResumeStreamOutput()
	}
}

func (s *Session) pauseMusic(a args) error {
	if !a.on("fade") || !s.sys.IsStreamPlaying() {
		s.sys.PauseStream()
		return nil
	}
	return s.fadeMusic(false, s.sys.PauseStream)
}

func (s *Session) resumeMusic(a args) error {
	if !a.on("fade") || s.sys.StreamStatus().Parked == nil {
		s.sys.ResumeStream()
		return nil
	}
	return s.fadeMusic(true, s.sys.ResumeStream)
}

// fadeMusic steps the volumes, since the contract has no fade for music. It calls atSilence
// at the quiet end of the fade, and leaves the volumes as it found them.
func (s *Session) fadeMusic(in bool, atSilence func()) error {
	const steps = int(fadeMillis * time.Millisecond / tick)
	stream, cd := s.sys.GetVolumeStream(), s.sys.GetVolumeCD()
	set := func(step int) {
		s.sys.ChangeVolumeStream(stream * step / steps)
		s.sys.ChangeVolumeCD(cd * step / steps)
	}
	defer set(steps)
	for i := range steps {
		if set(pick(in, i, steps-1-i)); in && i == 0 {
			atSilence()
		}
		if err := s.pass(tick); err != nil {
			return err
		}
	}
	if !in {
		atSilence()
	}
	return nil
}
