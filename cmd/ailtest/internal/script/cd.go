package script

import (
	"github.com/goail/goail/ail"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

func (s *Session) cdCommands() lang.Table {
	disc := param("disc", &lang.Kind{Label: "FILE|none", Parse: parseName, Choices: []string{"none"}, Files: true, Check: s.checkDisc})
	return lang.Table{
		command("audio cd open", "OpenCD", noError(func(lang.Args) { s.answer("drive " + s.sys.OpenCD("")) })),
		command("audio cd play", "PlayCD", s.playCD, param("track", anyNumber)),
		command("audio cd stop", "StopCD", s.call((*ail.System).StopCD)),
		command("audio cd pause", "PauseCD", s.call((*ail.System).PauseCD)),
		command("audio cd resume", "ResumeCD", s.call((*ail.System).ResumeCD)),
		command("audio cd volume", "ChangeVolumeCD", s.callWithVolume((*ail.System).ChangeVolumeCD), volumeParam),
		command("audio cd image", "SetDiscImage: an image or cue sheet in place of the game's", noError(s.useDisc), disc),
	}
}

func (s *Session) playCD(a lang.Args) error {
	return s.startMusic(func() error { return s.sys.PlayCD(a.Int("track")) })
}

// discPath returns the path of the named disc, or "" for the game's own.
func (s *Session) discPath(name string) string {
	return choose(lang.Fold(name) == "none", "", s.library.Path(name))
}

// checkDisc also switches the library to that disc, so that later lines are checked against it.
func (s *Session) checkDisc(name any) error {
	path := s.discPath(name.(string))
	s.library.UseDisc(path)
	if path == "" {
		return nil
	}
	_, err := s.library.OpenDisc(path)
	return err
}

func (s *Session) useDisc(a lang.Args) {
	s.music.disc = s.discPath(a.Text("disc"))
	s.library.UseDisc(s.music.disc)
	s.sys.SetDiscImage(s.music.disc)
	// The same names may now mean other sounds.
	clear(s.samples.loaded)
	clear(s.music.tempFiles)
}
