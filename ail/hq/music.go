package hq

import "fmt"

const (
	// MusicFade is how long, in milliseconds, the music takes to fade out or in around a pause.
	MusicFade = 100
	// FirstJingle is the jingle number of music 0. The game's scripts number the music from there.
	FirstJingle = 2

	// queueDelay is how long, in milliseconds, queued music waits after the last request.
	queueDelay = 2000
	// frameTime is what an Update counts for in a fade of the music while the game clock stands still.
	frameTime = 1000 / 60
)

// A piece of music is known here by the path that PlayStream is given for it. "" is no piece.
type musicState struct {
	queued      string
	lastForced  bool   // The last request was forced, and there has been no resume since.
	lastPiece   string // The piece of the last request, until StopMusic.
	requestedAt uint32 // The game clock at the last request.
	paused      bool   // PauseMusic has been called, with no request or resume since.
	fade        musicFade
}

type musicFade struct {
	active bool
	out    bool
	level  int    // It runs from 0 for silence to MusicFade for the whole volume, so it moves by 1 a millisecond.
	volume int    // The stream's volume without the fade.
	at     uint32 // The game clock when level was set.
}

// ForceMusic makes a forced request: the piece replaces the music at once, unless it is the one
// that plays. Forced music gives way to any later request, and stops at a change of scene.
//
// Every request empties the queue first, and starts nothing while the player's music volume is 0.
// An error comes from the [Assets] or from PlayStream.
func (l *Layer) ForceMusic(number int) error { return l.requestNumber(number, true) }

// RequestMusic makes a soft request. The piece starts at once if nothing plays, or if the last
// request was forced. Otherwise it is queued: [Layer.Update] starts it when the music has ended
// and 2 s have passed since the request. A request for the piece that plays leaves it playing.
// See also [Layer.ForceMusic].
func (l *Layer) RequestMusic(number int) error { return l.requestNumber(number, false) }

func (l *Layer) requestNumber(number int, forced bool) error {
	path, err := l.assets.MusicPath(number)
	if err != nil {
		return fmt.Errorf("music %d: %w", number, err)
	}
	return l.request(path, forced)
}

// request follows the rules that ForceMusic and RequestMusic describe.
func (l *Layer) request(path string, forced bool) error {
	m := &l.music
	m.queued, m.requestedAt = "", l.sys.GameClock()
	if l.volumes.Music == 0 {
		return nil
	}
	l.finishFadeOut()
	mayReplace := forced || m.lastForced || !l.sys.IsStreamPlaying()
	m.lastForced, m.lastPiece, m.paused = forced, path, false
	switch {
	case l.plays(path): // It plays on.
	case mayReplace:
		return l.sys.PlayStream(path)
	default:
		m.queued = path
	}
	return nil
}

// PlayJingle plays the music with that jingle number at once, unless it is playing or the player's
// music volume is 0. It is not a request, so it leaves the queue alone.
func (l *Layer) PlayJingle(jingle int) error {
	path, err := l.assets.MusicPath(jingle - FirstJingle)
	if err != nil {
		return fmt.Errorf("jingle %d, which is music %d: %w", jingle, jingle-FirstJingle, err)
	}
	if l.volumes.Music == 0 {
		return nil
	}
	l.finishFadeOut()
	if l.plays(path) {
		return nil
	}
	return l.sys.PlayStream(path)
}

func (l *Layer) plays(path string) bool { return l.sys.IsStreamPlaying() && l.sys.StreamName() == path }

// StopMusic stops the music and empties the queue. Paused music can still be resumed.
func (l *Layer) StopMusic() {
	l.finishFadeOut()
	l.music.queued, l.music.lastPiece = "", ""
	l.sys.StopStream()
}

func (l *Layer) stopForcedMusic() {
	m := &l.music
	if m.lastForced && m.lastPiece != "" && l.sys.StreamName() == m.lastPiece {
		l.StopMusic()
	}
}

func (l *Layer) updateMusicQueue(now uint32) error {
	m := &l.music
	if m.queued == "" || m.paused || now-m.requestedAt < queueDelay || l.sys.IsStreamPlaying() {
		return nil
	}
	return onlyFaults(l.request(m.queued, false))
}

// PauseMusic pauses the music and remembers its position, so that other music can play meanwhile,
// as in a menu. With fade, it starts to turn the music down, and [Layer.Update] pauses it
// [MusicFade] later, unless a call that starts or stops music needs it paused sooner.
func (l *Layer) PauseMusic(fade bool) {
	l.music.paused = true
	if fade && l.sys.IsStreamPlaying() {
		l.startMusicFade(true)
		return
	}
	l.pauseStream()
}

func (l *Layer) pauseStream() {
	l.sys.PauseCD()
	l.sys.PauseStream()
	l.endMusicFade()
}

// ResumeMusic replaces whatever plays with the paused music, at the exact frame where it was
// paused. With fade, that comes in over [MusicFade]. The last request no longer counts as forced.
func (l *Layer) ResumeMusic(fade bool) {
	m := &l.music
	m.paused, m.lastForced = false, false
	stillFadingOut := m.fade.active && m.fade.out // The stream has then not been paused yet.
	if fade && (stillFadingOut || l.sys.StreamStatus().Parked != nil) {
		l.startMusicFade(false)
	} else {
		l.endMusicFade()
	}
	if !stillFadingOut {
		l.sys.ResumeCD()
		l.sys.ResumeStream()
	}
}

// startMusicFade starts a fade, or turns one that is under way round at its present level.
func (l *Layer) startMusicFade(out bool) {
	f := &l.music.fade
	if !f.active {
		*f = musicFade{active: true, volume: l.sys.GetVolumeStream()}
		if out {
			f.level = MusicFade
		}
	}
	f.out, f.at = out, l.sys.GameClock()
	l.setStreamVolume(f.volume)
}

// updateMusicFade moves a fade on by the time that has passed, and pauses the stream at the end of a fade-out.
func (l *Layer) updateMusicFade(now uint32, clockMoved bool) {
	f := &l.music.fade
	if !f.active {
		return
	}
	step := int(min(now-f.at, MusicFade))
	if !clockMoved {
		step = frameTime
	}
	if f.out {
		step = -step
	}
	f.level, f.at = min(max(f.level+step, 0), MusicFade), now
	l.setStreamVolume(f.volume)
	switch {
	case f.out && f.level == 0:
		l.pauseStream()
	case !f.out && f.level == MusicFade:
		f.active = false
	}
}

// finishFadeOut pauses music that is fading out at once, so that it is parked before other music replaces it.
func (l *Layer) finishFadeOut() {
	if l.music.fade.active && l.music.fade.out {
		l.pauseStream()
	}
}

// endMusicFade gives the stream its whole volume back.
func (l *Layer) endMusicFade() {
	if l.music.fade.active {
		l.music.fade.active = false
		l.setStreamVolume(l.music.fade.volume)
	}
}

// setStreamVolume sets the stream's volume, less what a fade takes off.
func (l *Layer) setStreamVolume(volume int) {
	f := &l.music.fade
	f.volume = volume
	if f.active {
		volume = interpolate(0, volume, MusicFade, f.level)
	}
	l.sys.ChangeVolumeStream(volume)
}
