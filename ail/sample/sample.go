// Package sample is the engine's SAMPLE.H: the calls that play sound effects and dialogue on 12 voices.
// [Interface] has the calls and their rules, and [Player] carries them out on a bus of a mixer.
//
// Volumes and pans run from 0 to 127 and are clamped. A pitchbend is a speed times 4096.
package sample

import (
	"errors"

	"github.com/goail/goail/ail/internal/volume"
)

const (
	// MaxVoices is how many samples sound at once.
	MaxVoices = 12
	// MaxWaiting is how many endless loops may wait for a voice.
	MaxWaiting = 32
	// PitchbendNormal plays a sample at its own rate.
	PitchbendNormal = 4096
	// MaxPitchbend plays it eight times as fast.
	MaxPitchbend = 8 * PitchbendNormal
	// MaxVolume is full volume, 127.
	MaxVolume = volume.Max
	// PanCentre gives both sides the same gain. A pan of 0 is left, and 127 is right.
	PanCentre = 64
	// Forever is the repeat count of an endless loop.
	Forever = 0
	// Dialogue is the user number that the engine plays speech with.
	Dialogue = 0x1234
)

// ErrNoVoice means that every voice is taken by a sample of higher priority.
var ErrNoVoice = errors.New("every voice has a sample of higher priority")

// Interface has the calls of SAMPLE.H. [Player] and ail.System implement it.
// Every call is safe from any goroutine, in any order, with any argument.
type Interface interface {
	// PlaySample plays a whole sound file that is held in memory, and keeps no reference to data.
	//
	// The user number is the game's own name for the sound. It chooses the sample's [Priority], and later calls take
	// it in place of a [Handle]. The pitchbend is at most [MaxPitchbend], and 0 or less means [PitchbendNormal].
	// The sample plays repeat times: [Forever] makes an endless loop, and a negative count plays it once.
	//
	// Its gain is master/127 × volume/127, times min(1, (127 − pan)/63) on the left and min(1, pan/64) on the right.
	// For a stereo sample the pan is a balance.
	//
	// It fails, returns [NoHandle] and disturbs no voice, with [ErrNoVoice] or an error of package sound.
	// An endless loop that gets no voice, or loses it, waits for one and counts as playing.
	PlaySample(data []byte, user uint32, pitchbend, repeat, volume, pan int) (Handle, error)

	// ChangePitchbendSample changes a sample's speed. A pitchbend of 0 or less is ignored.
	ChangePitchbendSample(handle Handle, pitchbend int)

	// ChangeVolumePanSample changes a sample's volume and pan.
	ChangeVolumePanSample(handle Handle, volume, pan int)

	// StopOneSample stops a sample. It stops counting as playing at once, and fades out over 3 ms.
	StopOneSample(handle Handle)

	// StopSamples stops every sample, sets the pause count to 0, and starts the sequence of handles
	// from 1 again. It leaves a fade as it is.
	StopSamples()

	// PauseSamples holds all samples still, including those that start meanwhile. Pauses are counted:
	// the samples go on when each has been undone by ResumeSamples.
	PauseSamples()

	// ResumeSamples undoes one PauseSamples, if there is one.
	ResumeSamples()

	// GetSamplesPausedCount returns how many pauses have not been undone.
	GetSamplesPausedCount() int

	// IsSamplePlaying reports whether a sample sounds, is paused, or waits for a voice.
	IsSamplePlaying(handle Handle) bool

	// SampleStartTime returns the game clock at a sample's start, 1 if that was 0, or 0 if
	// the sample is not playing. It is what IsSamplePlaying returns in C.
	SampleStartTime(handle Handle) uint32

	// SetMasterVolumeSample scales all samples. It does not affect music or cutscenes.
	SetMasterVolumeSample(volume int)

	// InverseStereoSample swaps the samples' left and right, or stops doing so.
	InverseStereoSample(inverse bool)

	// FadeOutSamples starts to fade all samples out over delay milliseconds, unless that fade has been
	// started already, and returns the milliseconds left. A delay of 0 or less starts nothing and returns 0.
	// After the fade the samples stay silent, new ones too, until FadeInSamples.
	//
	// A fade is linear, and starts from the level that the last one has reached. It runs on the wall clock, and
	// reaches its end whether it is polled or not. Offline its clock is the sound rendered, and a poll with
	// nothing rendered since the last one counts as 1 ms.
	FadeOutSamples(delay int) (left int)

	// FadeInSamples starts to fade the samples back in over delay milliseconds, unless that fade has been
	// started already, and returns the milliseconds gone, up to delay. If the samples were not faded out, it
	// returns delay at once. A delay of 0 or less restores the samples at once and returns 0.
	FadeInSamples(delay int) (gone int)

	// SfxLogEnable switches the logging of commands on or off. Faults are logged either way.
	// In an ail.System it also switches the music's log. A Player alone has no log, and only keeps the switch.
	SfxLogEnable(enable bool)

	// SfxLogIsEnabled reports whether that switch is on.
	SfxLogIsEnabled() bool
}
