package hq

import "fmt"

const (
	// FirstJingle is the jingle number of music 0. The game's scripts number the music from there.
	FirstJingle = 2

	// queueDelay is how long, in milliseconds, queued music waits after the last request.
	queueDelay = 2000
)

// A piece of music is known here by the path that PlayStream is given for it. "" is no piece.
type musicState struct {
	numbers     map[string]int // The number of each piece that has been asked for.
	queued      *int           // The number of the piece that waits, or nil.
	lastForced  bool           // The last request was forced, and there has been no resume since.
	lastPiece   string         // The piece of the last request, until StopMusic.
	requestedAt uint32         // The game clock at the last request.
	paused      bool           // PauseMusic has been called, with no request or resume since.
	parked      bool           // The last pause found music, and there has been no resume since.

	musicFade
}

// ForceMusic makes a forced request: the piece replaces the music at once, unless it is the one
// that plays. Forced music gives way to any later request, and stops at a change of scene.
//
// Every request empties the queue first. While the player's music volume is 0 it starts nothing,
// but still stops what it would replace. An error comes from the [Assets] or from PlayStream.
func (l *Layer) ForceMusic(number int) error { return l.request(number, true) }

// RequestMusic makes a soft request. If nothing plays, or the last request was forced, the piece starts at
// once from its start. Otherwise, unless it is the one that plays, it is queued: [Layer.Update] starts it
// when the music has ended and 2 s have passed since the request. See also [Layer.ForceMusic].
func (l *Layer) RequestMusic(number int) error { return l.request(number, false) }

func (l *Layer) musicPath(number int) (string, error) {
	path, err := l.assets.MusicPath(number)
	if err != nil {
		return "", fmt.Errorf("music %d: %w", number, err)
	}
	l.music.numbers[path] = number
	return path, nil
}

// request follows the rules that ForceMusic and RequestMusic describe.
func (l *Layer) request(number int, forced bool) error {
	m := &l.music
	m.queued, m.requestedAt = nil, l.sys.GameClock()
	path, err := l.musicPath(number)
	if err != nil {
		return err
	}
	l.finishPause()
	afterForced := m.lastForced
	m.lastForced, m.lastPiece, m.paused = forced, path, false

	switch {
	case l.playingPiece() == path && (forced || !afterForced): // It plays on.
	case !forced && !afterForced && l.sys.IsStreamPlaying():
		m.queued = &number
	case l.volumes.Music == 0:
		l.sys.StopStream()
	default:
		return l.sys.PlayStream(path)
	}
	return nil
}

// PlayJingle plays the music with that jingle number at once, unless it is playing or the player's
// music volume is 0. It is not a request, so it leaves the queue alone.
func (l *Layer) PlayJingle(jingle int) error {
	path, err := l.musicPath(jingle - FirstJingle)
	if err != nil {
		return fmt.Errorf("jingle %d: %w", jingle, err)
	}
	l.finishPause()
	if l.volumes.Music == 0 || l.playingPiece() == path {
		return nil
	}
	return l.sys.PlayStream(path)
}

// Music returns the number of the piece that plays. Playing is false if there is none, if it is paused,
// or if the Layer has never been asked for that piece.
func (l *Layer) Music() (number int, playing bool) {
	number, playing = l.music.numbers[l.playingPiece()]
	return number, playing
}

func (l *Layer) playingPiece() string {
	if !l.sys.IsStreamPlaying() {
		return ""
	}
	return l.sys.StreamName()
}

// StopMusic stops the music. It keeps the queue, and paused music can still be resumed.
func (l *Layer) StopMusic() {
	l.finishPause()
	l.music.lastPiece = ""
	l.sys.StopStream()
}

func (l *Layer) updateMusicQueue(now uint32) error {
	m := &l.music
	if m.queued == nil || m.paused || now-m.requestedAt < queueDelay || l.sys.IsStreamPlaying() {
		return nil
	}
	return onlyFaults(l.request(*m.queued, false))
}

// PauseMusic pauses the music and remembers its position, so that other music can play meanwhile,
// as in a menu. Queued music waits. With fade, it starts to turn the music down, and [Layer.Update]
// pauses it [MusicFade] later, unless a call that starts or stops music needs it paused sooner.
func (l *Layer) PauseMusic(fade bool) {
	m := &l.music
	l.beginFade()
	m.paused, m.pausing = true, true
	if !fade || !l.sys.IsStreamPlaying() {
		l.finishPause()
	}
}

// finishPause makes a pause that is waiting for its fade, so that the music is parked before other music replaces it.
func (l *Layer) finishPause() {
	m := &l.music
	if !m.pausing {
		return
	}
	m.pausing, m.parked = false, l.sys.StreamName() != "" || l.sys.IsCDPlaying()
	l.sys.PauseCD()
	l.sys.PauseStream()
	l.setMusicLevel(m.targetLevel())
}

// ResumeMusic replaces whatever plays with the paused music, at the exact frame where it was
// paused. With fade, that comes in over [MusicFade]. The last request no longer counts as forced.
func (l *Layer) ResumeMusic(fade bool) {
	m := &l.music
	stillFading := m.pausing // The stream has then not been paused, and the fade only turns round.
	l.beginFade()
	m.paused, m.pausing, m.lastForced = false, false, false
	if !fade {
		l.setMusicLevel(m.targetLevel())
	} else if m.parked && !stillFading {
		l.setMusicLevel(0)
	}
	if !stillFading {
		m.parked = false
		l.sys.ResumeCD()
		l.sys.ResumeStream()
	}
}
