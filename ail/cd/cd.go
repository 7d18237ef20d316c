// Package cd is the engine's CD.H: the calls that play a disc's audio tracks by number.
// [Interface] has the calls and their rules, and [Player] carries them out.
//
// A track plays in place of any other music, and is paused and parked like it: see package stream.
package cd

// Drive is the drive letter that OpenCD returns.
const Drive = "D"

// Interface has the calls of CD.H. [Player] and ail.System implement it.
// Every call is safe from any goroutine, in any order, with any argument.
type Interface interface {
	// OpenCD returns [Drive]. It opens nothing, because a disc is looked for each time that music is.
	OpenCD(volumeName string) string

	// PlayCD replaces the music with a track of the disc, where track 1 is the data track.
	// [github.com/goail/goail/ail/install.Finder.OpenTrack] says where it is looked for. It fails as PlayStream does.
	PlayCD(track int) error

	// ChangeVolumeCD sets the volume of music that PlayCD starts. It is clamped to 0..127, and starts at 127.
	ChangeVolumeCD(volume int)

	// GetVolumeCD returns that volume.
	GetVolumeCD() int

	// StopCD does the same as StopStream.
	StopCD()

	// PauseCD does the same as PauseStream.
	PauseCD()

	// ResumeCD does the same as ResumeStream.
	ResumeCD()

	// IsCDPlaying reports whether music that PlayCD started is playing or paused. It is false for music that
	// PlayStream started, even if that was found on a CD track, because the engine would mistake which music is on.
	IsCDPlaying() bool
}
