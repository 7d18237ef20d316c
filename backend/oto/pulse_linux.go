package oto

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/jfreymuth/pulse/proto"

	"github.com/goail/goail/backend/driver"
)

// pulseStream takes over from oto's context. It has a connection of its own, through the client that oto uses.
type pulseStream struct {
	info   driver.Info
	pull   func(stereo []float32)
	client *proto.Client
	conn   net.Conn
	chunk  []byte
	gone   atomic.Bool
}

func openPulse(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	client, conn, err := proto.Connect("")
	if conn == nil {
		return nil, errors.Join(errors.New("no PulseAudio server"), err)
	}
	s := &pulseStream{pull: pull, client: client, conn: conn, chunk: make([]byte, 1024*frameSize)}
	client.Callback = s.receive
	if err := s.start(latency); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return s, nil
}

func (s *pulseStream) start(latency time.Duration) error {
	program := proto.PropListString(filepath.Base(os.Args[0]))
	names := proto.PropList{"application.name": program, "media.name": program}
	if err := s.client.Request(&proto.SetClientName{Props: names}, &proto.SetClientNameReply{}); err != nil {
		return err
	}
	var reply proto.CreatePlaybackStreamReply
	err := s.client.Request(&proto.CreatePlaybackStream{
		SampleSpec:            proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: driver.Channels, Rate: driver.Rate},
		ChannelMap:            proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes:        make(proto.ChannelVolumes, driver.Channels), // unused: the server picks the volume
		SinkIndex:             proto.Undefined,
		BufferMaxLength:       proto.Undefined,
		BufferTargetLength:    uint32(driver.Frames(latency) * frameSize),
		BufferPrebufferLength: proto.Undefined,
		BufferMinimumRequest:  proto.Undefined,
		AdjustLatency:         true,
		Properties:            names,
	}, &reply)
	if err != nil {
		return err
	}
	margin := driver.Duration(int(reply.BufferTargetLength-reply.BufferMinimumRequest) / frameSize)
	s.info = driver.Info{Device: reply.SinkName, Latency: latency, Margin: margin}
	return s.client.Send(reply.StreamIndex, make([]byte, reply.Missing))
}

// receive runs on the goroutine that reads the connection.
func (s *pulseStream) receive(message any) {
	switch message := message.(type) {
	case *proto.Request:
		for size := int(message.Length) / frameSize * frameSize; size > 0; size -= len(s.chunk) {
			chunk := s.chunk[:min(size, len(s.chunk))]
			s.pull(samples(chunk))
			_ = s.client.Send(message.StreamIndex, chunk) // on a broken connection the requests stop, which is noticed
		}
	case *proto.PlaybackStreamKilled, *proto.ConnectionClosed:
		s.gone.Store(true)
	}
}

func (s *pulseStream) Info() driver.Info { return s.info }

func (s *pulseStream) Err() error {
	if s.gone.Load() {
		return errors.New("the PulseAudio server ended the stream")
	}
	return nil
}

func (s *pulseStream) Close() error { return s.conn.Close() }
