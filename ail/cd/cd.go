// Package cd is CD.H: a disc's audio tracks by number. They play on the one music
// stream and share its park.
package cd

import (
	"log/slog"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/deck"
)

// Drive is the drive letter that OpenCD answers with.
const Drive = "D"

// CD has the calls of CD.H. They are safe from any goroutine.
type CD struct {
	deck *deck.Deck
	log  *core.Channel
}

// New is for package ail, whose System embeds the result.
func New(d *deck.Deck) *CD { return &CD{d, &d.Core.CD} }

// OpenCD returns [Drive]. Discs are looked for when music is.
func (c *CD) OpenCD(volumeName string) string {
	c.log.Command("OpenCD", slog.String("name", volumeName))
	return Drive
}

// PlayCD replaces the music with a track, found as [install.Finder.OpenTrack] says.
// Track 1 is the data track. After a failure the old music has stopped all the same.
func (c *CD) PlayCD(track int) error {
	return c.deck.Play(deck.Request{
		Kind: deck.CD,
		Find: func() (*install.Music, error) { return c.deck.Finder.OpenTrack(track) },
		Log:  c.log, Call: "PlayCD", Argument: slog.Int("track", track),
	})
}

// ChangeVolumeCD sets the volume, 0 to 127, of music started by PlayCD.
func (c *CD) ChangeVolumeCD(volume int) {
	c.log.Command("ChangeVolumeCD", slog.Int("volume", volume))
	c.deck.SetVolume(deck.CD, volume)
}

// GetVolumeCD returns the volume of music started by PlayCD.
func (c *CD) GetVolumeCD() int { return c.deck.Volume(deck.CD) }

// StopCD is the same as StopStream.
func (c *CD) StopCD() {
	c.log.Command("StopCD")
	c.deck.Stop()
}

// PauseCD is the same as PauseStream.
func (c *CD) PauseCD() {
	c.log.Command("PauseCD")
	c.deck.Pause()
}

// ResumeCD is the same as ResumeStream.
func (c *CD) ResumeCD() {
	c.log.Command("ResumeCD")
	c.deck.Resume()
}

// IsCDPlaying reports whether music started by PlayCD plays or is paused. It is
// false for PlayStream's music, even when that was found on a CD track.
func (c *CD) IsCDPlaying() bool {
	request, _ := c.deck.Current()
	return request != nil && request.Kind == deck.CD
}

// SetDiscImage names the image or cue sheet that PlayCD and PlayStream use, in place
// of searching for one. "" clears it.
func (c *CD) SetDiscImage(path string) {
	c.log.Command("SetDiscImage", slog.String("path", path))
	c.deck.Finder.SetDiscImage(path)
}

// SetDiscImageFunc sets a function that is asked for an image or cue sheet, inside
// each call that needs a disc while none is named. Nil clears it.
func (c *CD) SetDiscImageFunc(ask func() (path string, ok bool)) {
	c.deck.Finder.SetDiscImageFunc(ask)
}
