package script

import (
	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

var commands table

// The table refers to itself, through help and expect failure, so it cannot be an initializer.
func init() {
	var (
		sound  = param{name: "sound", kind: soundName}
		music  = param{name: "music", kind: musicName}
		pitch  = param{name: "pitch", kind: anyNumber}
		volume = param{name: "volume", kind: anyNumber}
		pan    = param{name: "pan", kind: anyNumber}
		user   = param{name: "user", kind: userNumber}
		span   = param{name: "time", kind: timeSpan}
		on     = param{name: "switch", kind: onOff}
		fade   = param{name: "fade", kind: onOff}.or("0")
		spin   = param{name: "wait", kind: onOff}.or("1")
		test   = param{name: "condition", kind: &kind{label: "CONDITION", phrase: parseCondition, check: checkCondition, suggest: subjects.suggest}}
		asked  = param{name: "subject", kind: nested("SUBJECT", &subjects)}
		play   = []param{
			sound, pitch.or(int64(sample.PitchbendNormal)), param{name: "repeat", kind: anyNumber}.or(int64(1)),
			volume.or(int64(sample.MaxVolume)), pan.or(int64(sample.PanCentre)), user.or(nil),
			param{name: "unless", kind: oneOf("playing", "recent")}.or(nil),
		}
	)
	commands = table{
		command("playsample", "PlaySample. A pitch of 4096 is normal, a repeat of 0 is for ever, a pan of 64 is the centre", (*Session).playSample, play...),
		command("playmusic", "PlayStream", (*Session).playMusic, music),

		command("audio sample play", "the same as playsample", (*Session).playSample, play...),
		command("audio sample stop", "StopOneSample", sure(func(s *Session, a args) { s.sys.StopOneSample(s.handle(a)) }), which),
		command("audio sample stop all", "StopSamples", direct((*ail.System).StopSamples)),
		command("audio sample pitch", "ChangePitchbendSample",
			sure(func(s *Session, a args) { s.sys.ChangePitchbendSample(s.handle(a), a.int("pitch")) }), which, pitch),
		command("audio sample volume", "ChangeVolumePanSample", sure((*Session).changeVolumePan), which, volume, pan.or(nil)),
		command("audio sample pan", "the same, keeping the volume", sure((*Session).changeVolumePan), which, pan),
		command("audio sample pause", "PauseSamples, after a fade out if asked", (*Session).pauseSamples, fade),
		command("audio sample resume", "ResumeSamples, with a fade in if asked", (*Session).resumeSamples, fade),
		command("audio sample fadeout", "FadeOutSamples, polled to its end or else once", fading(true), span, spin),
		command("audio sample fadein", "FadeInSamples, likewise", fading(false), span, spin),
		command("audio sample master", "SetMasterVolumeSample", withVolume((*ail.System).SetMasterVolumeSample), volume),
		command("audio sample inverse", "InverseStereoSample", withSwitch((*ail.System).InverseStereoSample), on),
		command("audio sample priority", "SetSamplePriority: 0 is flavour, 1 ambience, 2 effect, 3 critical",
			sure(func(s *Session, a args) {
				s.sys.SetSamplePriority(uint32(a.int("user")), sample.Priority(a.int("class")))
			}),
			user, param{name: "class", kind: numbers(0, 3)}),

		command("audio music play", "the same as playmusic", (*Session).playMusic, music),
		command("audio music stop", "StopStream", direct((*ail.System).StopStream)),
		command("audio music pause", "PauseStream, which parks it, after a fade out if asked", (*Session).pauseMusic, fade),
		command("audio music resume", "ResumeStream, with a fade in if asked", (*Session).resumeMusic, fade),
		command("audio music volume", "ChangeVolumeStream", withVolume((*ail.System).ChangeVolumeStream), volume),
		command("audio music suspend", "SuspendStreamOutput, or with 0 ResumeStreamOutput", withSwitch(suspend), on),
		command("audio music open", "OpenStream: stops the music, and forgets the park and the install", direct((*ail.System).OpenStream)),
		command("audio music log", "MusicLogEnable", withSwitch((*ail.System).MusicLogEnable), on),

		command("audio cd open", "OpenCD", sure(func(s *Session, _ args) { s.answer("drive " + s.sys.OpenCD("")) })),
		command("audio cd play", "PlayCD", (*Session).playCD, param{name: "track", kind: anyNumber}),
		command("audio cd stop", "StopCD", direct((*ail.System).StopCD)),
		command("audio cd pause", "PauseCD", direct((*ail.System).PauseCD)),
		command("audio cd resume", "ResumeCD", direct((*ail.System).ResumeCD)),
		command("audio cd volume", "ChangeVolumeCD", withVolume((*ail.System).ChangeVolumeCD), volume),
		command("audio cd image", "SetDiscImage: an image or cue sheet in place of the game's",
			sure(func(s *Session, a args) { s.useDisc(a.text("disc")) }), param{name: "disc", kind: discName}),

		command("audio video start", "StartVideoAudio, for a soundtrack that comes from SOUND", (*Session).startVideo,
			sound, param{name: "bits", kind: oneOf("8", "16")}.or("16"), param{name: "rate", kind: anyNumber}.or(nil)),
		command("audio video push", "PushVideoAudio with so much more of that sound", (*Session).pushVideo, span),
		command("audio video pause", "PauseVideoAudio", direct((*ail.System).PauseVideoAudio)),
		command("audio video resume", "ResumeVideoAudio", direct((*ail.System).ResumeVideoAudio)),
		command("audio video stop", "StopVideoAudio", direct((*ail.System).StopVideoAudio)),

		command("audio clock simulate", "SetGameClock as in a replay: it stands still, now or at so many ms",
			sure((*Session).simulateClock), param{name: "at", kind: count}.or(nil)),
		command("audio clock advance", "moves the simulated clock on", (*Session).advanceClock, span),
		command("audio clock real", "ends the simulation", sure(func(s *Session, _ args) { s.simulated = false })),

		command("audio global status", "shows the driver, the voices, the music and the levels", sure((*Session).status)),
		command("audio global log", "SfxLogEnable, for all the logs", withSwitch((*ail.System).SfxLogEnable), on),
		command("audio global focus", "SetFocus: the window loses it with 0, and regains it with 1", withSwitch((*ail.System).SetFocus), on),
		command("audio global close", "Close: stops everything and releases the device",
			func(s *Session, _ args) error { return s.sys.Close() }),
		command("audio global open", "InitSampleDriver", func(s *Session, _ args) error { return s.once(s.sys.InitSampleDriver) }),

		command("wait", "lets time pass", func(s *Session, a args) error { return s.wait(a.time()) }, span),
		command("wait until", "lets time pass until a condition holds, and fails after 10 minutes", (*Session).waitUntil, test),
		command("expect", "fails unless a condition holds", (*Session).expect, test),
		command("expect failure", "runs a command, and fails unless that does", (*Session).expectFailure,
			param{name: "command", kind: failing()}),
		command("show", "prints a subject: see help subjects",
			sure(func(s *Session, a args) { s.printf("%v", s.ask(a["subject"].(call))) }), asked),
		command("echo", "prints the text, which is also a caption in a plot", sure((*Session).echo), param{name: "text", kind: anyText}),
		command("repeat", "repeats the lines up to end; in them a number may sweep, as 0..127", nil,
			param{name: "count", kind: numbers(0, 1_000_000)}),
		command("end", "closes a repeat", nil),
		command("help", "lists the commands, or those that start with the text", (*Session).help,
			param{name: "topic", kind: &kind{label: "[TEXT]", phrase: anyText.phrase, suggest: suggestTopic}}),
		command("quit", "leaves the console, or ends the script", func(*Session, args) error { return ErrQuit }),
	}
}

var which = param{name: "sample", kind: sampleName}

type action = func(*Session, args) error

func command(name, help string, run action, params ...param) *entry {
	return &entry{name: name, help: help, run: run, params: params}
}

// sure is for what cannot fail.
func sure(do func(*Session, args)) action {
	return func(s *Session, a args) error {
		do(s, a)
		return nil
	}
}

func direct(call func(*ail.System)) action {
	return sure(func(s *Session, _ args) { call(s.sys) })
}

func withVolume(call func(*ail.System, int)) action {
	return sure(func(s *Session, a args) { call(s.sys, a.int("volume")) })
}

func withSwitch(call func(*ail.System, bool)) action {
	return sure(func(s *Session, a args) { call(s.sys, a.on("switch")) })
}
