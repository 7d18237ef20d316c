package hq

const (
	// MusicFade is how long, in milliseconds, the music takes to fade out or in.
	MusicFade = 100

	// A level is the part of its volume that the music has. A fade moves it by 1 a millisecond.
	fullLevel    = MusicFade
	loweredLevel = fullLevel / 2

	// frameTime is what an Update counts for in a fade while the game clock stands still.
	frameTime = 1000 / 60
)

// A musicFade turns the stream down, and leaves the player's settings alone. Each Update moves level toward targetLevel.
type musicFade struct {
	level     int
	movedAt   uint32 // The game clock when the level last moved, or a fade began.
	updatedAt uint32 // The game clock at the last Update.
	volume    int    // The stream's volume at fullLevel.

	pausing  bool // PauseMusic waits for silence.
	fadedOut bool // FadeOutMusic is in force.
	lowered  bool // The line of a text box is playing.
}

func (f *musicFade) targetLevel() int {
	switch {
	case f.pausing || f.fadedOut:
		return 0
	case f.lowered:
		return loweredLevel
	}
	return fullLevel
}

// FadeOutMusic starts to fade the music out over [MusicFade], as the game does before a series of cutscenes.
// The music is not paused. It stays silent, and so does music that starts later, until [Layer.FadeInMusic].
func (l *Layer) FadeOutMusic() {
	l.beginFade()
	l.music.fadedOut = true
}

// FadeInMusic starts to undo [Layer.FadeOutMusic], over [MusicFade].
func (l *Layer) FadeInMusic() {
	l.beginFade()
	l.music.fadedOut = false
}

// beginFade is called before a change of the target, so that time that has passed since the last Update does not count.
func (l *Layer) beginFade() {
	if f := &l.music.musicFade; f.level == f.targetLevel() {
		f.movedAt = l.sys.GameClock()
	}
}

// updateMusicFade moves the level by the time that has passed, and makes a pause that has waited for silence.
func (l *Layer) updateMusicFade(now uint32) {
	f := &l.music.musicFade
	step := int(min(now-f.movedAt, MusicFade))
	if now == f.updatedAt {
		step = frameTime
	}
	f.movedAt, f.updatedAt = now, now
	f.lowered = f.lowered && l.IsSpeaking()
	l.setMusicLevel(min(max(f.targetLevel(), f.level-step), f.level+step))
	if f.level == 0 {
		l.finishPause()
	}
}

func (l *Layer) setMusicLevel(level int) {
	f := &l.music.musicFade
	if level == f.level {
		return
	}
	if f.level == fullLevel {
		f.volume = l.sys.GetVolumeStream() // The game may have set it on the System.
	}
	f.level = level
	l.applyMusicVolume()
}

func (l *Layer) applyMusicVolume() {
	l.sys.ChangeVolumeStream(interpolate(0, l.music.volume, fullLevel, l.music.level))
}
