package hq_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/internal/disctest"
)

func archives(t testing.TB) disctest.Files {
	var samples, vox bytes.Buffer
	effects := map[int][][]byte{}
	for number := range 21 {
		effects[number] = [][]byte{halfSecond}
	}
	err := errors.Join(hqr.Write(&samples, hqr.HQR, effects), hqr.Write(&vox, hqr.VOX, map[int][][]byte{line.Number: assets.Lines[line]}))
	if err != nil {
		t.Fatal(err)
	}
	return disctest.Files{"SAMPLES.HQR": samples.Bytes(), "VOX/EN_000.VOX": vox.Bytes()}
}

func releases(t testing.TB) map[string]disctest.Files {
	files := archives(t)
	with := func(cd disctest.CD) disctest.CD {
		cd.Extra = files
		return cd
	}
	return map[string]disctest.Files{
		"Steam":        disctest.Steam().With("Common", files),
		"GOG":          with(disctest.European).GOG(),
		"Brazilian CD": with(disctest.Brazilian).Rip(),
		"in TWINSEN":   disctest.Files{}.With("Twinsen", disctest.Loose().With(".", files)),
	}
}

func TestEveryReleasePlays(t *testing.T) {
	for name, files := range releases(t) {
		t.Run(name, func(t *testing.T) {
			game, err := hq.OpenInstall(nil, files.Write(t))
			if err != nil {
				t.Fatal(err)
			}
			defer game.Close()
			sys := audiotest.New(t)
			layer := hq.New(sys.System, game, hq.Config{})
			_, err = layer.Play(hq.Once(13), 64)
			err = errors.Join(err, layer.Speak(line, 127, 64))
			for number := range 25 {
				err = errors.Join(err, layer.ForceMusic(number))
			}
			if err != nil || !layer.IsPlaying(13) || !layer.IsSpeaking() || !sys.IsStreamPlaying() {
				t.Errorf("not everything plays: %v", err)
			}
			sys.Advance(20 * ms).WantSound()
		})
	}
}

func TestTheInstallsSoundPacksAreHeard(t *testing.T) {
	pack := disctest.Files{
		"samples/0013 rain.wav": audiotest.Tone(300, time.Second),
		"vox/EN_000/5.wav":      audiotest.Tone(500, 2*time.Second),
		"music/TADPCM1.wav":     audiotest.Tone(700, time.Second),
	}
	for name, files := range releases(t) {
		t.Run(name, func(t *testing.T) {
			game, err := hq.OpenInstall(nil, files.Write(t))
			if err != nil {
				t.Fatal(err)
			}
			defer game.Close()
			if err := os.CopyFS(filepath.Join(game.SoundPacks(), "remaster"), pack.FS()); err != nil {
				t.Fatal(err)
			}
			sys := audiotest.NewWithConfig(t, ail.Config{SoundPacks: game.SoundPacks()})
			layer := hq.New(sys, game, hq.Config{})
			_, err = layer.Play(hq.Once(13), 0)
			sys.Run(time.Second, layer.Update).WantPitch(300).WantPan(0)
			err = errors.Join(err, layer.Speak(line, 127, 64))
			sys.Run(2*time.Second, layer.Update).WantPitch(500).WantLevel(audiotest.ToneLevel)
			sys.Run(100*ms, layer.Update)
			if err := errors.Join(err, layer.ForceMusic(0)); err != nil {
				t.Fatal(err)
			}
			sys.Run(time.Second, layer.Update).WantPitch(700).WantLevel(audiotest.ToneLevel)
		})
	}
}

func TestInstallErrors(t *testing.T) {
	open := func(files disctest.Files) error {
		_, err := hq.OpenInstall(files.FS(), ".")
		return err
	}
	game, err := hq.OpenInstall(archives(t).FS(), ".")
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	layer := hq.New(audiotest.New(t).System, game, hq.Config{})
	_, noEffect := layer.Play(hq.Once(21), 64)
	for name, test := range map[string]struct{ got, want error }{
		"no game":         {open(disctest.Files{"readme.txt": nil}), fs.ErrNotExist},
		"no SAMPLES.HQR":  {open(disctest.Loose()), fs.ErrNotExist},
		"bad SAMPLES.HQR": {open(disctest.Files{"SAMPLES.HQR": []byte("not an archive")}), hqr.ErrFormat},
		"no such effect":  {noEffect, hqr.ErrAbsent},
		"no such bank":    {layer.Speak(hq.Line{Bank: "FR_000"}, 127, 64), fs.ErrNotExist},
		"no such line":    {layer.Speak(hq.Line{Bank: "en_000", Number: 4}, 127, 64), hqr.ErrAbsent},
		"no such music":   {layer.RequestMusic(25), hq.ErrMusicNumber},
		"no such jingle":  {layer.PlayJingle(1), hq.ErrMusicNumber},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}

func TestEffectsNeedNoDiskOnceTheInstallIsOpen(t *testing.T) {
	dir := archives(t).Write(t)
	game, err := hq.OpenInstall(nil, dir)
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	if err := os.Truncate(filepath.Join(dir, "SAMPLES.HQR"), 0); err != nil {
		t.Fatal(err)
	}
	for number := range 21 {
		if data, err := game.Effect(number); !bytes.Equal(data, halfSecond) {
			t.Errorf("effect %d has %d bytes, and the error %v", number, len(data), err)
		}
	}
}
