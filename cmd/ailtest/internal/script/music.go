package script

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// otherMusic is the number under which the layer is given any music that is not one of the game's pieces.
const otherMusic = -1

type musicState struct {
	names     map[string]string // what the script called each path that PlayStream was given
	disc      string            // the image that "audio cd image" named
	tempDir   string            // holds a copy of each sound that is played as music but is not a file of its own
	tempFiles map[string]string // those copies by the sound's name, for one Run
}

func (s *Session) musicCommands() lang.Table {
	check := func(name any) error { return checkOpens(s.library.OpenMusic(name.(string))) }
	music := param("music", &lang.Kind{Label: "MUSIC", Parse: parseMusic, Choices: musicChoices(), Files: true, Check: check})
	jingle := param("jingle", &lang.Kind{Label: "N", Parse: parseJingle, Check: check})
	// The engine takes any number but 0 as a forced request.
	force := param("force", &lang.Kind{Label: "0|1", Choices: lang.Switch.Choices, Parse: anyNumber.Parse}).Or(int64(1))
	play := func(a lang.Args) error { return s.playMusic(a.Text("music"), a.Int("force") != 0) }
	return lang.Table{
		command("playmusic", "requests music: at once, or with 0 when the music that plays has ended", play, music, force),
		command("playjingle", "plays the music whose number is 2 less, unless it is playing", s.playJingle, jingle),
		command("audio music play", "the same as playmusic", play, music, force),
		command("audio music stop", "stops the music, and empties the queue", noError(func(lang.Args) { s.layer.StopMusic() })),
		command("audio music pause", "pauses and parks the music, after a fade out if asked",
			func(a lang.Args) error { return s.waitForFade(func() { s.layer.PauseMusic(a.On("fade")) }) }, fadeParam),
		command("audio music resume", "plays what is parked, with a fade in if asked",
			func(a lang.Args) error { return s.waitForFade(func() { s.layer.ResumeMusic(a.On("fade")) }) }, fadeParam),
		command("audio music volume", "ChangeVolumeStream", s.callWithVolume((*ail.System).ChangeVolumeStream), volumeParam),
		command("audio music suspend", "SuspendStreamOutput, or with 0 ResumeStreamOutput", s.callWithSwitch(suspend), switchParam),
		command("audio music open", "OpenStream: stops the music, and forgets the parked piece and the install", s.call((*ail.System).OpenStream)),
		command("audio music log", "MusicLogEnable", s.callWithSwitch((*ail.System).MusicLogEnable), switchParam),
	}
}

func musicChoices() []string { return append(install.Names(), source.Builtins()...) }

// parseMusic turns the engine's number for a piece into its name. Any other word is a name already.
func parseMusic(word string) (any, error) {
	n, err := lang.ParseInt(word, math.MinInt64, math.MaxInt64)
	if err != nil {
		return parseName(word)
	}
	names := install.Names()
	if n < 0 || n >= int64(len(names)) {
		return nil, hq.ErrMusicNumber
	}
	return names[n], nil
}

// parseJingle turns a jingle number into the name of its piece.
func parseJingle(word string) (any, error) {
	names := install.Names()
	n, err := lang.ParseInt(word, hq.FirstJingle, int64(hq.FirstJingle+len(names)-1))
	if err != nil {
		return nil, err
	}
	return names[n-hq.FirstJingle], nil
}

// Play plays one sound of a known length to its end, as music.
func (s *Session) Play(ctx context.Context, name string, length time.Duration) error {
	s.begin(ctx)
	if err := s.playMusic(name, true); err != nil {
		return err
	}
	err := s.wait(length)
	for err == nil && s.sys.IsStreamPlaying() {
		err = s.pass(time.Millisecond)
	}
	return err
}

// addMusic finds the named music and adds it to the layer's assets. It returns the number that the layer knows it by.
func (s *Session) addMusic(name string) (number int, err error) {
	path, err := s.library.MusicPath(name)
	if err == nil && path == "" {
		path, err = s.copyToTempFile(name)
	}
	if err != nil {
		return 0, err
	}
	number = slices.Index(install.Names(), strings.ToUpper(name)) // This is otherMusic if it is not found.
	s.assets.Music[number], s.music.names[path] = path, name
	return number, nil
}

func (s *Session) playMusic(name string, forced bool) error {
	number, err := s.addMusic(name)
	if err != nil {
		return err
	}
	path := s.assets.Music[number]
	if !forced {
		err = s.reportOnce(func() error { return s.layer.RequestMusic(number) })
		if err == nil {
			s.answerPlaying(choose(s.sys.StreamName() == path, "playing ", "queued after "))
		}
		return err
	}
	if number == otherMusic && s.sys.IsStreamPlaying() && s.sys.StreamName() == path {
		s.sys.StopStream() // Unlike the game's pieces, a file starts again, since it may have been edited.
	}
	return s.startMusic(func() error { return s.layer.ForceMusic(number) })
}

func (s *Session) playJingle(a lang.Args) error {
	number, err := s.addMusic(a.Text("jingle"))
	if err != nil {
		return err
	}
	return s.startMusic(func() error { return s.layer.PlayJingle(number + hq.FirstJingle) })
}

// startMusic makes a call that starts music, and says what plays after it.
func (s *Session) startMusic(start func() error) error {
	err := s.reportOnce(start)
	if err == nil {
		s.answerPlaying("playing ")
	}
	return err
}

func (s *Session) answerPlaying(prefix string) {
	if piece := s.sys.Status().Music.Current; piece != nil {
		s.answer(prefix + s.origin(piece))
	}
}

// copyToTempFile gives a built-in sound or an archive's entry a file of its own, since PlayStream takes only paths.
func (s *Session) copyToTempFile(name string) (string, error) {
	m := &s.music
	if path := m.tempFiles[name]; path != "" {
		return path, nil
	}
	if m.tempDir == "" {
		dir, err := os.MkdirTemp("", "ailtest")
		if err != nil {
			return "", err
		}
		m.tempDir = dir
	}
	file, err := os.CreateTemp(m.tempDir, "")
	if err != nil {
		return "", err
	}
	_, err = s.library.Export(s.ctx, name, file, math.MaxInt64)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	m.tempFiles[name] = file.Name()
	return file.Name(), nil
}

func suspend(sys *ail.System, on bool) {
	if on {
		sys.SuspendStreamOutput()
	} else {
		sys.ResumeStreamOutput()
	}
}
