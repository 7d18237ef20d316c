//go:build peers

package main

/*
#cgo pkg-config: libavcodec libavutil
#include <libavcodec/avcodec.h>

// decode_packets returns the number of frames in the packets, or a negative error.
// The loop is in C so that libavcodec does not pay for cgo calls.
static int decode_packets(AVCodecContext *context, AVFrame *frame, AVPacket **packets, int count) {
	int frames = 0;
	for (int i = 0; i < count; i++) {
		int err = avcodec_send_packet(context, packets[i]);
		if (err < 0)
			return err;
		while (avcodec_receive_frame(context, frame) == 0)
			frames += frame->nb_samples;
	}
	return frames;
}
*/
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/goail/goail/adpcm"
)

// peer is libavcodec, ready to decode one file. It is timed at its best: the packets are cut
// beforehand, and its output is neither interleaved nor copied out of the frame that it reuses.
type peer struct {
	context *C.AVCodecContext
	frame   *C.AVFrame
	packets []*C.AVPacket
}

//nolint:gocritic // It objects to code that cgo generates.
func newPeer(f adpcm.Format, data []byte) (*peer, error) {
	id := map[adpcm.Codec]uint32{adpcm.IMA: C.AV_CODEC_ID_ADPCM_IMA_WAV, adpcm.MS: C.AV_CODEC_ID_ADPCM_MS}[f.Codec]
	codec := C.avcodec_find_decoder(id)
	p := &peer{context: C.avcodec_alloc_context3(codec), frame: C.av_frame_alloc()}
	p.context.sample_rate, p.context.bits_per_coded_sample, p.context.block_align = rate, 4, C.int(f.BlockSize)
	C.av_channel_layout_default(&p.context.ch_layout, C.int(f.Channels))
	if status := C.avcodec_open2(p.context, codec, nil); status < 0 {
		return nil, fmt.Errorf("opening libavcodec's %v decoder: error %d", f.Codec, status)
	}
	for block := range slices.Chunk(data, f.BlockSize) {
		packet := C.av_packet_alloc()
		if status := C.av_new_packet(packet, C.int(len(block))); status < 0 {
			return nil, fmt.Errorf("allocating a packet: error %d", status)
		}
		copy(unsafe.Slice((*byte)(packet.data), len(block)), block)
		p.packets = append(p.packets, packet)
	}
	return p, nil
}

// decode decodes the whole file, and returns its frames or a negative error.
func (p *peer) decode() int {
	return int(C.decode_packets(p.context, p.frame, &p.packets[0], C.int(len(p.packets))))
}
