package script

import (
	"math"
	"slices"
	"strings"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// otherMusic is the number under which the layer is given any music that is not one of the game's pieces.
const otherMusic = -1

type musicState struct {
	names map[string]string // what the script called each path that PlayStream was given
	disc  string            // the image that "audio cd image" named
}

func (s *Session) musicCommands() []row {
	check := func(name any) error { return checkOpens(s.library.OpenMusic(name.(string))) }
	music := param("music", &lang.Kind{Label: "MUSIC", Parse: parseMusic, Choices: musicChoices(), Files: true, Check: check})
	jingle := param("jingle", &lang.Kind{Label: "N", Parse: parseJingle, Check: check})
	disc := param("disc", &lang.Kind{Label: "FILE|none", Parse: parseName, Choices: []string{"none"}, Files: true, Check: s.checkDisc})
	// The engine takes any number but 0 as a forced request.
	force := param("force", &lang.Kind{Label: "0|1", Choices: lang.Switch.Choices, Parse: number("force").Kind.Parse}).Or(int64(1))
	return []row{
		command("playmusic, audio music play", "requests music: at once, or with 0 when the music that plays has ended",
			func(a lang.Args) error { return s.playMusic(a.Text("music"), a.On("force")) }, music, force),
		command("playjingle", "plays the music whose number is 2 less, unless it is playing", s.playJingle, jingle),
		command("audio music stop", "stops the music, and keeps the queue", func(lang.Args) { s.layer.StopMusic() }),
		command("audio music pause", "pauses and parks the music, after a fade out if asked",
			s.untilFaded(func(a lang.Args) { s.layer.PauseMusic(a.On("fade")) }), fadeParam),
		command("audio music resume", "plays what is parked, with a fade in if asked",
			s.untilFaded(func(a lang.Args) { s.layer.ResumeMusic(a.On("fade")) }), fadeParam),
		command("audio music suspend", "SuspendStreamOutput, or with 0 ResumeStreamOutput", suspend, switchParam),
		command("audio music log", "MusicLogEnable", (*ail.System).MusicLogEnable, switchParam),
		command("audio cd play", "PlayCD", func(a lang.Args) error { return s.answerMusic("playing ", s.sys.PlayCD(a.Int("track"))) }, number("track")),
		command("audio cd image", "SetDiscImage: an image or cue sheet in place of the game's", func(a lang.Args) {
			s.music.disc = s.useDisc(a.Text("disc"))
			s.sys.SetDiscImage(s.music.disc)
		}, disc),
	}
}

func musicChoices() []string { return append(install.Names(), source.Builtins()...) }

// parseMusic turns the engine's number for a piece into its name. Any other word is a name already.
func parseMusic(word string) (any, error) {
	n, err := lang.ParseInt(word, math.MinInt64, math.MaxInt64)
	if err != nil {
		return parseName(word)
	} else if n < 0 || n >= int64(len(install.Names())) {
		return nil, hq.ErrMusicNumber
	}
	return install.Names()[n], nil
}

// parseJingle turns a jingle number into the name of its piece.
func parseJingle(word string) (any, error) {
	n, err := lang.ParseInt(word, hq.FirstJingle, int64(hq.FirstJingle+len(install.Names())-1))
	if err != nil {
		return nil, err
	}
	return install.Names()[n-hq.FirstJingle], nil
}

// addMusic finds the named music and adds it to the layer's assets. It returns the number that the layer knows it by.
func (s *Session) addMusic(name string) (number int, err error) {
	path, err := s.library.MusicFile(s.ctx, name)
	number = slices.Index(install.Names(), strings.ToUpper(name)) // This is otherMusic if it is not found.
	s.assets.Music[number], s.music.names[path] = path, name
	return number, err
}

func (s *Session) playMusic(name string, forced bool) error {
	number, err := s.addMusic(name)
	if err != nil {
		return err
	}
	path := s.assets.Music[number]
	if !forced {
		err = s.layer.RequestMusic(number)
		return s.answerMusic(either(s.sys.StreamName() == path, "playing ", "queued after "), err)
	}
	if number == otherMusic && s.sys.IsStreamPlaying() && s.sys.StreamName() == path {
		s.sys.StopStream() // Unlike the game's pieces, a file starts again, since it may have been edited.
	}
	return s.answerMusic("playing ", s.layer.ForceMusic(number))
}

func (s *Session) playJingle(a lang.Args) error {
	number, err := s.addMusic(a.Text("jingle"))
	if err != nil {
		return err
	}
	return s.answerMusic("playing ", s.layer.PlayJingle(number+hq.FirstJingle))
}

// answerMusic returns the error of a call that starts music. If there is none, it says what plays.
func (s *Session) answerMusic(prefix string, err error) error {
	if piece := s.sys.StreamStatus().Current; err == nil && piece != nil {
		s.answer(prefix + s.origin(piece))
	}
	return err
}

func suspend(sys *ail.System, on bool) {
	if on {
		sys.SuspendStreamOutput()
	} else {
		sys.ResumeStreamOutput()
	}
}

// useDisc switches the library to the named disc. It returns the disc's path, or "" for the game's own.
func (s *Session) useDisc(name string) (path string) {
	if lang.Fold(name) != "none" {
		path = s.library.Path(name)
	}
	s.library.UseDisc(path)
	return path
}

// checkDisc also switches to that disc, so that later lines are checked against it.
func (s *Session) checkDisc(name any) (err error) {
	if path := s.useDisc(name.(string)); path != "" {
		_, err = s.library.OpenDisc(path)
	}
	return err
}
