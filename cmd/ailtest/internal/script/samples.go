package script

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

const (
	// firstGivenUser is the first user number for sounds that have none. It lies above the game's effects and below its dialogue.
	firstGivenUser = 2000
	// maxUser is the highest user number. Anything above it is a handle.
	maxUser = 0xFFFFFF
)

type samplesState struct {
	loaded     map[string]loadedSound // the sounds that have been read during this Run, by name
	users      map[string]uint32      // the user number of each sound's latest play, by its name, as lang.Fold gives it
	names      map[uint32]string      // the sound that each user number last played
	givenUsers map[string]int         // the numbers given to sounds that have none, by name, as lang.Fold gives it
	last       sample.Handle          // the result of the latest play
	plays      int                    // the number of samples that have started
	rejections int                    // the number of samples that got no voice
}

type loadedSound struct {
	data []byte
	user int
}

func (s *Session) sampleCommands() lang.Table {
	pitch, pan := param("pitch", anyNumber), param("pan", anyNumber)
	user, which := param("user", lang.Numbers(0, maxUser)), s.sampleParam()
	wait := param("wait", lang.Switch).Or("1")
	// Up to the pan, this is the order of the engine's console.
	play := []lang.Param{
		s.soundParam(), pitch.Or(int64(sample.PitchbendNormal)), param("spread", anyNumber).Or(int64(0)),
		param("repeat", anyNumber).Or(int64(1)), volumeParam.Or(int64(sample.MaxVolume)), pan.Or(int64(sample.PanCentre)),
		user.Or(nil), param("unless", lang.OneOf("playing", "recent")).Or(nil),
	}
	return lang.Table{
		command("playsample", "plays an effect. A pitch of 4096 is normal, a repeat of 0 is for ever, a pan of 64 is the centre", s.playSample, play...),
		command("audio sample play", "the same as playsample", s.playSample, play...),
		command("audio sample stop_all", "stops all samples, and ends their pause and their fade", s.stopEffects),
		command("audio sample stop", "StopOneSample", noError(func(a lang.Args) { s.sys.StopOneSample(s.handle(a)) }), which),
		command("audio sample stop all", "StopSamples, which leaves a fade as it is", s.call((*ail.System).StopSamples)),
		command("audio sample pitch", "ChangePitchbendSample",
			noError(func(a lang.Args) { s.sys.ChangePitchbendSample(s.handle(a), a.Int("pitch")) }), which, pitch),
		command("audio sample volume", "ChangeVolumePanSample", noError(s.changeVolumePan), which, volumeParam, pan.Or(nil)),
		command("audio sample pan", "ChangeVolumePanSample, keeping the volume", noError(s.changeVolumePan), which, pan),
		command("audio sample pause", "PauseSamples, after a fade out if asked", s.pauseSamples, fadeParam),
		command("audio sample resume", "ResumeSamples, with a fade in if asked", s.resumeSamples, fadeParam),
		command("audio sample fadeout", "FadeOutSamples, polled to its end, or once with wait 0", s.fadeCommand(s.pollFadeOut), timeParam, wait),
		command("audio sample fadein", "FadeInSamples, polled to its end, or once with wait 0", s.fadeCommand(s.pollFadeIn), timeParam, wait),
		command("audio sample master", "SetMasterVolumeSample", s.callWithVolume((*ail.System).SetMasterVolumeSample), volumeParam),
		command("audio sample inverse", "InverseStereoSample", s.callWithSwitch((*ail.System).InverseStereoSample), switchParam),
		command("audio sample priority", "SetSamplePriority: 0 is flavour, 1 ambience, 2 effect, 3 critical",
			noError(func(a lang.Args) { s.sys.SetSamplePriority(uint32(a.Int("user")), sample.Priority(a.Int("class"))) }),
			user, param("class", lang.Numbers(0, 3))),
	}
}

// soundParam is the name of a sound to open. It turns an effect's number, such as 0xD, into decimal.
func (s *Session) soundParam() lang.Param {
	return param("sound", &lang.Kind{
		Label: "SOUND", Choices: source.Builtins(), Files: true,
		Parse: func(word string) (any, error) {
			if number, ok := effectNumber(word); ok {
				return strconv.Itoa(number), nil
			}
			return parseName(word)
		},
		Check: func(name any) error {
			s.samples.users[lang.Fold(name.(string))] = 0 // Later lines may now name this sound as a SAMPLE.
			return checkOpens(s.library.Open(name.(string)))
		},
	})
}

func effectNumber(name string) (number int, ok bool) {
	n, err := lang.ParseInt(name, 0, maxUser)
	return int(n), err == nil
}

// sampleParam names a sample that has been played. Its value is a sample.Handle, or a word that handle resolves.
func (s *Session) sampleParam() lang.Param {
	return param("sample", &lang.Kind{
		Label: "SAMPLE", Choices: append([]string{"last", "dialogue"}, source.Builtins()...),
		Parse: func(word string) (any, error) {
			if strings.EqualFold(word, "dialogue") {
				return sample.Handle(sample.Dialogue), nil
			}
			if n, err := lang.ParseInt(word, 0, math.MaxUint32); err == nil {
				return sample.Handle(n), nil
			}
			return parseName(word)
		},
		Check: func(value any) error {
			name, isWord := value.(string)
			if _, played := s.samples.users[lang.Fold(name)]; isWord && !played && lang.Fold(name) != "last" {
				return fmt.Errorf("%s is no user number, handle, last or dialogue, nor a sound that playsample was given", name)
			}
			return nil
		},
	})
}

// load reads a sound, and gives it a user number if the game has none for it.
func (s *Session) load(name string) (loadedSound, error) {
	if loaded, ok := s.samples.loaded[name]; ok {
		return loaded, nil
	}
	var file bytes.Buffer
	user, err := s.library.Export(s.ctx, name, &file, sound.MaxSampleSize)
	if err != nil {
		return loadedSound{}, err
	}
	if user == source.NoUser {
		given, key := s.samples.givenUsers, lang.Fold(name)
		if given[key] == 0 {
			given[key] = firstGivenUser + len(given)
		}
		user = given[key]
	}
	s.samples.loaded[name] = loadedSound{file.Bytes(), user}
	return s.samples.loaded[name], nil
}

func (s *Session) playSample(a lang.Args) error {
	name := a.Text("sound")
	loaded, err := s.load(name)
	if err != nil {
		return err
	}
	e := hq.Effect{Number: loaded.user, Pitch: a.Int("pitch"), Spread: a.Int("spread"), Repeat: a.Int("repeat"), Volume: a.Int("volume")}
	if a.Has("user") {
		e.Number = a.Int("user")
	}
	user := uint32(e.Number)
	s.samples.users[lang.Fold(name)] = user

	handle := sample.NoHandle
	if !s.skips(a["unless"], user) {
		_, isNumber := effectNumber(name)
		handle, err = s.startSample(loaded.data, e, a.Int("pan"), isNumber && !a.Has("user"))
	}
	if err == nil && handle == sample.NoHandle {
		s.answer("skipped")
		return nil
	}

	s.samples.notePlay(name, user, handle, err)
	switch {
	case errors.Is(err, sample.ErrNoVoice): // This happens in normal play, so it does not fail the script.
		s.answer("rejected: " + err.Error())
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	default:
		voice := choose(handle.Slot() == sample.WaitingSlot, "waiting for a voice", fmt.Sprint("voice ", handle.Slot()))
		s.answer(fmt.Sprintf("user %d, handle %v, %s", user, handle, voice))
	}
	return nil
}

// startSample plays data through the layer if it is one of the game's effects, so that the engine's 100 ms rule
// applies. It returns NoHandle and no error if that rule skips the play.
func (s *Session) startSample(data []byte, e hq.Effect, pan int, isGameEffect bool) (handle sample.Handle, err error) {
	err = s.reportOnce(func() (err error) {
		if isGameEffect {
			s.assets.Effects[e.Number] = data
			handle, err = s.layer.Play(e, pan)
		} else {
			handle, err = s.sys.PlaySample(data, uint32(e.Number), e.DrawPitch(s.interpreter.Random.IntN), e.Repeat, e.Volume, pan)
		}
		return err
	})
	return handle, err
}

// notePlay keeps the result of PlaySample, for the conditions and the plot.
func (s *samplesState) notePlay(name string, user uint32, handle sample.Handle, err error) {
	s.last = handle
	if err == nil {
		s.plays++
		s.names[user] = name
	} else if errors.Is(err, sample.ErrNoVoice) {
		s.rejections++
	}
}

// skips reports whether playsample's argument "unless" rules a play out.
func (s *Session) skips(unless any, user uint32) bool {
	started := s.sys.SampleStartTime(sample.Handle(user))
	if started == 0 {
		return false
	}
	return unless == "playing" || unless == "recent" && int32(s.gameClock()-started) < hq.MinInterval
}

func (s *Session) stopEffects(lang.Args) error {
	s.layer.StopEffects()
	return nil
}

// handle turns the argument "sample" into a handle or a user number.
func (s *Session) handle(a lang.Args) sample.Handle {
	name, isWord := a["sample"].(string)
	if !isWord {
		return s.replay.handleFor(a["sample"].(sample.Handle))
	}
	if user, played := s.samples.users[lang.Fold(name)]; played {
		return sample.Handle(user)
	}
	return choose(lang.Fold(name) == "last", s.samples.last, sample.NoHandle)
}

// find returns the state of the sample that the argument "sample" names, and where it is:
// "sounding", "waiting" or "none". It must find the same sample as the library would.
func (s *Session) find(a lang.Args) (sample.Playing, string) {
	h := s.handle(a)
	matches := func(p sample.Playing) bool {
		// A handle keeps only the low 16 bits of a user number, and the library answers to those too.
		return h == p.Handle || h.Sequence() == 0 && (uint32(h) == p.User || uint32(h) == p.Handle.User())
	}
	status := s.sys.Status().Samples
	for _, p := range status.Voices {
		if p != nil && matches(*p) {
			return *p, "sounding"
		}
	}
	for _, p := range status.Waiting {
		if matches(p) {
			return p, "waiting"
		}
	}
	return sample.Playing{}, "none"
}

// changeVolumePan keeps whichever of the volume and the pan the command does not give.
func (s *Session) changeVolumePan(a lang.Args) {
	p, place := s.find(a)
	if place == "none" {
		s.answer("it is not playing")
		return
	}
	if a.Has("volume") {
		p.Volume = a.Int("volume")
	}
	if a.Has("pan") {
		p.Pan = a.Int("pan")
	}
	s.sys.ChangeVolumePanSample(s.handle(a), p.Volume, p.Pan)
}
