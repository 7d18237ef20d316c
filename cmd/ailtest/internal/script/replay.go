package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/goail/goail/ail/hqr"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/mixer"
)

// This file has the actions of the commands in calls.go that only a recording has.
// They drop the library's errors, because it has logged them, and a replay goes on as the game did.

// recordingVersion is the latest version of recordings that can be replayed. Every earlier one must stay playable.
const recordingVersion = 1

const (
	// maxPolls is the most polls of a fade that one line may stand for. Each is a millisecond of the fade.
	maxPolls = 1_000_000
	// maxReplacement is the most files that may replace one sample. Each stays open while that plays.
	maxReplacement = 64
)

var errLaterVersion = errors.New("a later goail made this recording")

type replayState struct {
	isRecording bool
	plays       []replayedPlay // the recorded samples that may still be playing
	cutOffPlace string         // the place of a last line that is left out
}

// A replayedPlay holds a sample's handle in the game and in this run. They differ once other plays have been cut out.
type replayedPlay struct{ recorded, actual sample.Handle }

// handleFor turns a handle that the game had into the handle of the same sample in this run.
func (r *replayState) handleFor(recorded sample.Handle) sample.Handle {
	handle := recorded
	for _, play := range r.plays {
		if play.recorded == recorded {
			return play.actual
		}
		if play.actual == recorded {
			handle = sample.NoHandle // That play was cut out, and another sample has got its handle.
		}
	}
	return handle
}

// isCutOff reports whether a step may be the line that the recorder was writing when the power failed.
// Some file systems then fill the rest of the file with zeros.
func (r *replayState) isCutOff(step *lang.Step) bool {
	line := step.UnendedLine
	firstWord, _, _ := strings.Cut(line, " ")
	beginsLike := func(command string) bool { return firstWord != "" && strings.HasPrefix(command, firstWord) }
	return r.isRecording && (beginsLike("call") || beginsLike("at") || strings.HasSuffix(line, "\x00"))
}

// applyHeader takes the settings from a recording's first line. It is called when the script is checked, because that is
// before the System is made, and checking the other lines depends on it.
func (s *Session) applyHeader(a lang.Args) {
	s.replay.isRecording, s.delay = true, 0 // The output keeps the mixer's delay, as the game's did.
	s.options.Config.Mono = a.On("mono")
	if a["resampler"] == "linear" {
		s.options.Config.Resampler = mixer.Linear
	}
}

func parseVersion(word string) (any, error) {
	version, err := lang.ParseInt(word, 1, math.MaxInt64)
	if version > recordingVersion {
		err = fmt.Errorf("%w, in version %d of the format. This ailtest reads up to version %d", errLaterVersion, version, recordingVersion)
	}
	return version, err
}

// storedKind names files of a recording, with commas between them. Its check does not read them: a crash may have cut one short.
func (s *Session) storedKind() *lang.Kind {
	return &lang.Kind{Label: "FILE", Parse: parseName, Files: true, Check: func(names any) error {
		for name := range strings.SplitSeq(names.(string), ",") {
			if _, _, err := s.readStored(name, 0, 0); err != nil {
				return err
			}
		}
		return nil
	}}
}

// readStored reads size bytes of a stored file from offset, or as many as there are. It also returns the size of the file.
func (s *Session) readStored(name string, offset, size int64) (data []byte, fileSize int64, err error) {
	file, err := s.library.OpenFile(s.library.Path(name))
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	data = make([]byte, max(min(size, file.Size()-offset), 0))
	_, err = io.ReadFull(io.NewSectionReader(file, offset, size), data)
	return data, file.Size(), err
}

// readParts reads the files of a sample.
func (s *Session) readParts(names string) (parts [][]byte, err error) {
	left := int64(sound.MaxSampleSize)
	for name := range strings.SplitSeq(names, ",") {
		data, size, err := s.readStored(name, 0, left)
		if left -= size; err != nil {
			return nil, err
		} else if left < 0 || len(parts) == hqr.MaxParts {
			return nil, fmt.Errorf("the sample is over the limit of %d MiB, or of %d parts", sound.MaxSampleSize>>20, hqr.MaxParts)
		}
		parts = append(parts, data)
	}
	return parts, nil
}

// openReplacement opens the files that a sound pack played in place of a sample. One that a crash has cut short is left out.
func (s *Session) openReplacement(names []string) (parts []*install.Music) {
	finder := install.NewFinder(s.options.Config.FS)
	for _, name := range names {
		if part, err := finder.OpenFile(s.library.Path(name)); err != nil {
			s.printf("%v", err)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func (s *Session) replayClock(a lang.Args) {
	s.clock = gameClock{simulated: a.On("simulated"), isGiven: true, given: uint32(a.Int("clock"))}
	s.sys.IsSamplePlaying(sample.NoHandle) // This makes the library read the clock now, as it did in the game.
}

func (s *Session) replaySample(a lang.Args) error {
	parts, err := s.readParts(a.Text("sound"))
	if err != nil {
		return err
	}
	names, _ := a["replacement"].(string)
	replacement := strings.FieldsFunc(names, func(r rune) bool { return r == ',' })
	if len(replacement) > maxReplacement {
		return fmt.Errorf("the replacement is over the limit of %d files", maxReplacement)
	}
	if a.Has("clock") {
		s.clock.isGiven, s.clock.given = true, uint32(a.Int("clock"))
	}
	user := uint32(a.Int("user"))
	handle, err := s.sys.Play(sample.Request{
		Parts: parts, Replacement: s.openReplacement(replacement),
		User: user, Pitchbend: a.Int("pitchbend"), Repeat: a.Int("repeat"), Volume: a.Int("volume"), Pan: a.Int("pan"),
	})
	s.samples.notePlay(fmt.Sprint(user&0xFFFF), user, handle, err)
	if err == nil && a.Has("handle") {
		// The plays that have ended are forgotten.
		play := replayedPlay{sample.Handle(a.Int("handle")), handle}
		s.replay.plays = append(slices.DeleteFunc(s.replay.plays, func(old replayedPlay) bool {
			return old.recorded == play.recorded || old.actual == play.actual || !s.sys.IsSamplePlaying(old.actual)
		}), play)
	}
	return s.checkMemory(handle, parts)
}

// replayPolls polls a fade as often as the argument "times" says.
func (s *Session) replayPolls(poll func(*ail.System, int) int) func(lang.Args) error {
	return func(a lang.Args) error {
		for times := a["times"].(int64); times > 0 && s.ctx.Err() == nil; times-- {
			poll(s.sys, a.Int("delay"))
		}
		return nil
	}
}

// replayStream plays the stored music. If there is none, the game found none, and that stopped the old music.
func (s *Session) replayStream(a lang.Args) {
	if !a.Has("sound") {
		s.sys.StopStream()
		return
	}
	file := s.library.Path(a.Text("sound"))
	base := path.Base(strings.ReplaceAll(cmp.Or(a.Text("name"), file), `\`, "/"))
	s.music.names[file] = strings.TrimSuffix(base, path.Ext(base))
	_ = s.sys.PlayStream(file)
}

// replayTrack is replayStream for a CD track, which is stored as track 2 of a cue sheet.
func (s *Session) replayTrack(a lang.Args) {
	if !a.Has("sound") {
		s.sys.StopCD()
		return
	}
	s.sys.SetDiscImage(s.library.Path(a.Text("sound")))
	_ = s.sys.PlayCD(2)
	s.sys.SetDiscImage(s.music.disc)
}

// replayPush pushes stored bytes. A push with none was dropped in the game, and one of the same size is dropped again.
func (s *Session) replayPush(a lang.Args) error {
	// Any size past the limit is dropped, and then only its remainder by the size of a frame has an effect.
	size := a["size"].(int64)
	size = min(size, videoaudio.MaxQueued+4+size%4)
	if !a.Has("sound") {
		_ = s.sys.PushVideoAudio(make([]byte, size))
		return nil
	}
	data, _, err := s.readStored(a.Text("sound"), a["offset"].(int64), size)
	if err == nil {
		_ = s.sys.PushVideoAudio(data)
	}
	return err
}
