package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

const (
	// firstGivenUser is the first user number for sounds that have none. It lies above the game's effects and below its dialogue.
	firstGivenUser = 2000
	// maxUser is the highest user number. Anything above it is a handle.
	maxUser = 0xFFFFFF
)

// samplesState has what a script knows of its samples. Names are keys in the form that lang.Fold gives.
type samplesState struct {
	handles    map[string]sample.Handle // what "last", "dialogue" and the name of each sound mean as a SAMPLE
	names      map[uint32]string        // the sound that each user number last played
	givenUsers map[string]int           // the numbers given to sounds that have none
	sizes      map[sample.Handle]int64  // the bytes of each sample that may still be playing
	plays      int                      // the number of samples that have started
	rejections int                      // the number of samples that got no voice
}

func (s *Session) sampleCommands() []row {
	wait := param("wait", lang.Switch).Or(int64(1))
	return []row{
		// Up to the pan, this is the order of the engine's console.
		command("playsample, audio sample play", "plays an effect. A pitch of 4096 is normal, a repeat of 0 is for ever, a pan of 64 is the centre",
			s.playSample, s.soundParam(), number("pitch").Or(int64(sample.PitchbendNormal)), number("spread").Or(int64(0)),
			number("repeat").Or(int64(1)), number("volume").Or(int64(sample.MaxVolume)), number("pan").Or(int64(sample.PanCentre)),
			param("user", lang.Numbers(0, maxUser)).Or(nil), param("unless", lang.OneOf("playing", "recent")).Or(nil)),
		command("audio sample stop_all, audio sample stop all, audio global stop_all", "stops all samples, and ends their pause and their fade",
			func(lang.Args) { s.layer.StopEffects() }),
		command("audio global pause", "fades the samples out over 200 ms, and pauses them", s.untilFaded(func(lang.Args) { s.layer.PauseEffects() })),
		command("audio global resume", "resumes the samples, and fades them in over 200 ms", s.resumeEffects),
		command("audio sample pan", "ChangeVolumePanSample, keeping the volume", s.changeVolumePan, s.sampleParam(), number("pan")),
		command("audio sample pause", "PauseSamples, after a fade out if asked", s.pauseSamples, fadeParam),
		command("audio sample resume", "ResumeSamples, with a fade in if asked", s.resumeSamples, fadeParam),
		command("audio sample fadeout", "FadeOutSamples, polled to its end, or once with wait 0", s.fadeCommand(s.pollFadeOut), timeParam, wait),
		command("audio sample fadein", "FadeInSamples, polled to its end, or once with wait 0", s.fadeCommand(s.pollFadeIn), timeParam, wait),
	}
}

// soundParam is the name of a sound to open. It turns an effect's number, such as 0xD, into decimal.
func (s *Session) soundParam() lang.Param {
	return param("sound", &lang.Kind{
		Label: "SOUND", Choices: source.Builtins(), Files: true,
		Parse: func(word string) (any, error) {
			if number, err := lang.ParseInt(word, 0, maxUser); err == nil {
				word = fmt.Sprint(number)
			}
			return parseName(word)
		},
		Check: func(name any) error {
			if key := lang.Fold(name.(string)); !s.samples.knows(key) {
				s.samples.handles[key] = sample.NoHandle // Later lines may now name this sound as a SAMPLE.
			}
			return checkOpens(s.library.Open(name.(string)))
		},
	})
}

func (s *samplesState) knows(name string) bool {
	_, known := s.handles[lang.Fold(name)]
	return known
}

// sampleParam names a sample that has been played. Its value is a sample.Handle, or a word that handle resolves.
func (s *Session) sampleParam() lang.Param {
	return param("sample", &lang.Kind{
		Label: "SAMPLE", Choices: append([]string{"last", "dialogue"}, source.Builtins()...),
		Parse: func(word string) (any, error) {
			if n, err := lang.ParseInt(word, 0, math.MaxUint32); err == nil {
				return sample.Handle(n), nil
			}
			return parseName(word)
		},
		Check: func(value any) error {
			if name, isWord := value.(string); isWord && !s.samples.knows(name) {
				return fmt.Errorf("%s is no user number, handle, last or dialogue, nor a sound that playsample was given", name)
			}
			return nil
		},
	})
}

// handle turns the argument "sample" into a handle or a user number.
func (s *Session) handle(a lang.Args) sample.Handle {
	if name, isWord := a["sample"].(string); isWord {
		return s.samples.handles[lang.Fold(name)]
	}
	return s.replay.handleFor(a["sample"].(sample.Handle))
}

// playSample reads its sound each time, so that a file that has been edited is heard as it is now.
func (s *Session) playSample(a lang.Args) error {
	name, key := a.Text("sound"), lang.Fold(a.Text("sound"))
	parts, user, err := s.library.ReadSample(s.ctx, name)
	if err != nil {
		return err
	}
	if given := s.samples.givenUsers; user == source.NoUser {
		given[key] = cmp.Or(given[key], firstGivenUser+len(given))
		user = given[key]
	}
	if a.Has("user") {
		user = a.Int("user")
	}
	s.samples.handles[key] = sample.Handle(user)

	handle, err := s.startSample(a, parts, user)
	if err == nil && handle == sample.NoHandle {
		s.answer("skipped")
		return nil
	}
	s.samples.notePlay(name, uint32(user), handle, err)
	switch {
	case errors.Is(err, sample.ErrNoVoice): // This happens in normal play, so it does not fail the script.
		s.answer("rejected: " + err.Error())
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	default:
		voice := either(handle.Slot() == sample.WaitingSlot, "waiting for a voice", fmt.Sprint("voice ", handle.Slot()))
		s.answer(fmt.Sprintf("user %d, handle %v, %s", user, handle, voice))
	}
	return s.checkMemory(handle, parts)
}

// startSample plays a sound with playsample's arguments. One of the game's effects goes through the layer, so that the
// engine's 100 ms rule applies. It returns NoHandle and no error if that rule, or the argument "unless", skips the play.
func (s *Session) startSample(a lang.Args, parts [][]byte, user int) (sample.Handle, error) {
	started := s.sys.SampleStartTime(sample.Handle(user))
	if started != 0 && (a["unless"] == "playing" || a["unless"] == "recent" && int32(s.readClock()-started) < hq.MinInterval) {
		return sample.NoHandle, nil
	}
	// With a pitch of 0, the layer would take a repeat and a volume of 0 for values that were left out.
	e := hq.Effect{Number: user, Pitch: cmp.Or(a.Int("pitch"), sample.PitchbendNormal), Spread: a.Int("spread"), Repeat: a.Int("repeat"), Volume: a.Int("volume")}
	if a["sound"] == strconv.Itoa(user) && !a.Has("user") {
		s.assets.Effects[user] = parts[0]
		defer clear(s.assets.Effects)
		return s.layer.Play(e, a.Int("pan"))
	}
	return s.sys.PlaySampleParts(parts, uint32(user), e.DrawPitch(s.interpreter.Random.IntN), e.Repeat, e.Volume, a.Int("pan"))
}

// notePlay keeps the result of PlaySample, for the conditions and the plot.
func (s *samplesState) notePlay(name string, user uint32, handle sample.Handle, err error) {
	s.handles["last"] = handle
	if err == nil {
		s.plays++
		s.names[user] = name
	} else if errors.Is(err, sample.ErrNoVoice) {
		s.rejections++
	}
}

// find locates the sample that the argument "sample" names.
func (s *Session) find(a lang.Args) (sample.Playing, string) {
	return locate(s.sys.SampleStatus(), s.handle(a))
}

// locate returns the state of a sample, and where it is: "sounding", "waiting" or "none".
func locate(status sample.Status, h sample.Handle) (sample.Playing, string) {
	if i := slices.IndexFunc(status.Voices[:], func(p *sample.Playing) bool { return p != nil && p.Matches(h) }); i >= 0 {
		return *status.Voices[i], "sounding"
	}
	if i := slices.IndexFunc(status.Waiting, func(p sample.Playing) bool { return p.Matches(h) }); i >= 0 {
		return status.Waiting[i], "waiting"
	}
	return sample.Playing{}, "none"
}

// changeVolumePan keeps whichever of the volume and the pan the command does not give.
func (s *Session) changeVolumePan(a lang.Args) {
	if !a.Has("volume") || !a.Has("pan") {
		p, place := s.find(a)
		a["volume"], a["pan"] = cmp.Or(a["volume"], any(int64(p.Volume))), cmp.Or(a["pan"], any(int64(p.Pan)))
		if place == "none" {
			s.answer("it is not playing")
		}
	}
	s.sys.ChangeVolumePanSample(s.handle(a), a.Int("volume"), a.Int("pan"))
}
