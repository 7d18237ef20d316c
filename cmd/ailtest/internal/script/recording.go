package script

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/mixer"
)

// recordingVersion is the latest version of recordings that can be replayed. Every earlier one must stay playable.
const recordingVersion = 1

var errLaterVersion = errors.New("a later goail made this recording")

type replayState struct {
	isRecording bool
	plays       []replayedPlay  // the recorded samples that may still be playing
	checked     map[string]bool // the names of the stored sounds that have been found
	cutOffPlace string          // the place of a last line that is left out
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
	first, _, _ := strings.Cut(step.UnendedLine, " ")
	isRecordersLine := first != "" && (strings.HasPrefix("call", first) || strings.HasPrefix("at", first))
	return r.isRecording && (isRecordersLine || strings.HasSuffix(step.UnendedLine, "\x00"))
}

// recordingCommands are the lines that the library's recorder writes. Each "call" is exactly one call of the contract.
// Recordings are stored, so none of these may ever change its meaning.
func (s *Session) recordingCommands() lang.Table {
	// A Go host can pass any int, and the library clamps it.
	integer := &lang.Kind{Label: "N", Parse: func(word string) (any, error) { return lang.ParseInt(word, math.MinInt, math.MaxInt) }}
	number := func(name string) lang.Param { return param(name, integer) }
	count := func(name string) lang.Param { return param(name, lang.Count) }
	on := func(name string) lang.Param { return param(name, lang.Switch) }
	text := func(name string) lang.Param { return param(name, encodedText).Or("") }
	stored := param("sound", &lang.Kind{Label: "FILE", Parse: parseName, Files: true, Check: s.checkStored})
	which, volume, times := s.sampleParam(), number("volume"), count("times").Or(int64(1))

	commands := lang.Table{
		command("recording", "is the first line of a recording, with its version and settings", noError(func(lang.Args) {}),
			param("version", &lang.Kind{Label: "N", Parse: parseVersion, Check: s.noteRecording}), param("resampler", s.resamplerKind()).Or(nil)),
		command("call", "lists the calls that a recording is made of", noError(s.listCalls)),
	}
	add := func(name string, run action, params ...lang.Param) {
		commands = append(commands, command("call "+name, "", run, params...))
	}
	add("InitSampleDriver", func(lang.Args) error { return s.reportOnce(s.sys.InitSampleDriver) })
	add("Close", func(lang.Args) error { return s.sys.Close() })
	add("SetFocus", noError(func(a lang.Args) { s.sys.SetFocus(a.On("focused")) }), on("focused"))
	add("SetGameClock", noError(s.replayClock), count("clock"), on("simulated"))

	add("PlaySample", s.replaySample, stored, count("user"), number("pitchbend"), number("repeat"), volume, number("pan"),
		count("clock").Or(nil), count("handle").Or(nil))
	add("ChangePitchbendSample", noError(func(a lang.Args) { s.sys.ChangePitchbendSample(s.handle(a), a.Int("pitchbend")) }), which, number("pitchbend"))
	add("ChangeVolumePanSample", noError(func(a lang.Args) { s.sys.ChangeVolumePanSample(s.handle(a), a.Int("volume"), a.Int("pan")) }),
		which, volume, number("pan"))
	add("StopOneSample", noError(func(a lang.Args) { s.sys.StopOneSample(s.handle(a)) }), which)
	add("StopSamples", s.call((*ail.System).StopSamples))
	add("PauseSamples", s.call((*ail.System).PauseSamples))
	add("ResumeSamples", s.call((*ail.System).ResumeSamples))
	add("SetMasterVolumeSample", s.callWithVolume((*ail.System).SetMasterVolumeSample), volume)
	add("InverseStereoSample", noError(func(a lang.Args) { s.sys.InverseStereoSample(a.On("inverse")) }), on("inverse"))
	add("FadeOutSamples", s.replayPolls((*ail.System).FadeOutSamples), number("delay"), times)
	add("FadeInSamples", s.replayPolls((*ail.System).FadeInSamples), number("delay"), times)
	add("SetSamplePriority", noError(func(a lang.Args) { s.sys.SetSamplePriority(uint32(a.Int("user")), sample.Priority(a.Int("priority"))) }),
		count("user"), number("priority"))

	add("OpenStream", s.call((*ail.System).OpenStream))
	add("PlayStream", noError(s.replayStream), text("name"), stored.Or(nil))
	add("ChangeVolumeStream", s.callWithVolume((*ail.System).ChangeVolumeStream), volume)
	add("StopStream", s.call((*ail.System).StopStream))
	add("PauseStream", s.call((*ail.System).PauseStream))
	add("ResumeStream", s.call((*ail.System).ResumeStream))
	add("SuspendStreamOutput", s.call((*ail.System).SuspendStreamOutput))
	add("ResumeStreamOutput", s.call((*ail.System).ResumeStreamOutput))

	add("OpenCD", noError(func(a lang.Args) { s.sys.OpenCD(a.Text("name")) }), text("name"))
	add("PlayCD", noError(s.replayTrack), number("track"), stored.Or(nil))
	add("ChangeVolumeCD", s.callWithVolume((*ail.System).ChangeVolumeCD), volume)
	add("StopCD", s.call((*ail.System).StopCD))
	add("PauseCD", s.call((*ail.System).PauseCD))
	add("ResumeCD", s.call((*ail.System).ResumeCD))
	add("SetDiscImage", noError(func(lang.Args) {}), text("path")) // The music that came from the disc is stored.

	// The library logs the errors of these two, as it did for the game.
	add("StartVideoAudio", noError(func(a lang.Args) { _ = s.sys.StartVideoAudio(a.Int("rate"), a.Int("channels"), a.On("is16bit")) }),
		number("rate"), number("channels"), on("is16bit"))
	add("PushVideoAudio", s.replayPush, count("size"), stored.Or(nil), count("offset").Or(int64(0)))
	add("ResumeVideoAudio", s.call((*ail.System).ResumeVideoAudio))
	add("PauseVideoAudio", s.call((*ail.System).PauseVideoAudio))
	add("StopVideoAudio", s.call((*ail.System).StopVideoAudio))
	add("ChangeVolumeVideoAudio", s.callWithVolume((*ail.System).ChangeVolumeVideoAudio), volume)
	return commands
}

func (s *Session) listCalls(lang.Args) {
	for _, e := range s.commands {
		if strings.HasPrefix(e.Name, "call ") {
			s.options.Print(e.Usage())
		}
	}
}

// encodedText is the kind of a name that the recorder has percent-encoded.
var encodedText = &lang.Kind{Label: "TEXT", Parse: func(word string) (any, error) { return url.PathUnescape(word) }}

func parseVersion(word string) (any, error) {
	version, err := lang.ParseInt(word, 1, math.MaxInt64)
	if version > recordingVersion {
		err = fmt.Errorf("%w, in version %d of the format. This ailtest reads up to version %d", errLaterVersion, version, recordingVersion)
	}
	return version, err
}

// noteRecording and resamplerKind take their effect when the script is checked, because that is before the session is opened.
func (s *Session) noteRecording(any) error {
	s.replay.isRecording = true
	return nil
}

func (s *Session) resamplerKind() *lang.Kind {
	kind := lang.OneOf("band-limited", "linear")
	kind.Check = func(name any) error {
		if name == "linear" {
			s.options.Config.Resampler = mixer.Linear
		}
		return nil
	}
	return kind
}

// checkStored checks that the files of the argument "sound" exist. It does not open them: a crash may have cut one short.
func (s *Session) checkStored(names any) error {
	for name := range strings.SplitSeq(names.(string), ",") {
		if s.replay.checked[name] {
			continue
		}
		file := s.library.Path(name)
		info, err := os.Stat(file)
		switch {
		case err != nil:
			return source.PathError(file, err)
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is not a file", file)
		}
		s.library.Note(file)
		s.replay.checked[name] = true
	}
	return nil
}

// readStored reads size bytes of a stored file from offset, or as many as there are.
func (s *Session) readStored(name string, offset, size int64) ([]byte, error) {
	file, err := os.Open(s.library.Path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	data := make([]byte, max(min(size, info.Size()-offset), 0))
	_, err = io.ReadFull(io.NewSectionReader(file, offset, size), data)
	return data, err
}

func (s *Session) replayClock(a lang.Args) {
	s.clockGiven, s.givenClock, s.simulated = true, uint32(a.Int("clock")), a.On("simulated")
	s.sys.IsSamplePlaying(sample.NoHandle) // This makes the library read the clock now, as it did in the game.
}

func (s *Session) replaySample(a lang.Args) error {
	var parts [][]byte
	for name := range strings.SplitSeq(a.Text("sound"), ",") {
		data, err := s.readStored(name, 0, sound.MaxSampleSize+1)
		if err != nil {
			return err
		}
		parts = append(parts, data)
	}
	if a.Has("clock") {
		s.clockGiven, s.givenClock = true, uint32(a.Int("clock"))
	}
	user := uint32(a.Int("user"))
	// The library logs a failure, and the replay goes on as the game did.
	handle, err := s.sys.PlaySampleParts(parts, user, a.Int("pitchbend"), a.Int("repeat"), a.Int("volume"), a.Int("pan"))
	s.samples.notePlay(fmt.Sprint(user&0xFFFF), user, handle, err)
	if err == nil && a.Has("handle") {
		s.noteHandles(replayedPlay{sample.Handle(a.Int("handle")), handle})
	}
	return nil
}

// noteHandles remembers a play, and forgets those that have ended.
func (s *Session) noteHandles(play replayedPlay) {
	s.replay.plays = slices.DeleteFunc(s.replay.plays, func(old replayedPlay) bool {
		return old.recorded == play.recorded || old.actual == play.actual || !s.sys.IsSamplePlaying(old.actual)
	})
	s.replay.plays = append(s.replay.plays, play)
}

func (s *Session) replayPolls(poll func(*ail.System, int) int) action {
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
	_ = s.sys.PlayStream(file) // The library logs a failure.
}

// replayTrack is replayStream for a CD track, which is stored as track 2 of a cue sheet.
func (s *Session) replayTrack(a lang.Args) {
	if !a.Has("sound") {
		s.sys.StopCD()
		return
	}
	s.sys.SetDiscImage(s.library.Path(a.Text("sound")))
	_ = s.sys.PlayCD(2) // The library logs a failure.
	s.sys.SetDiscImage(s.music.disc)
}

// replayPush pushes stored bytes. A push with none was dropped in the game, and one of the same size is dropped again.
func (s *Session) replayPush(a lang.Args) (err error) {
	// Any size past the limit is dropped, and then only its remainder by the size of a frame has an effect.
	size := a["size"].(int64)
	size = min(size, videoaudio.MaxQueued+4+size%4)
	var data []byte
	if !a.Has("sound") {
		data = make([]byte, size)
	} else if data, err = s.readStored(a.Text("sound"), a["offset"].(int64), size); err != nil {
		return err
	}
	_ = s.sys.PushVideoAudio(data) // The library logs a failure.
	return nil
}
