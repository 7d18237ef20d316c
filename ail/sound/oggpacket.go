package sound

var errNoPage = refuse(ErrMalformed, "Ogg with no intact page")

// How the three Vorbis headers start.
const (
	identMagic   = "\x01vorbis"
	commentMagic = "\x03vorbis"
	setupMagic   = "\x05vorbis"
)

// foreignStreams names other codecs by the start of their first packet.
var foreignStreams = map[string]string{
	"OpusHead": "Opus", "\x7fFLAC": "FLAC", "fLaC": "FLAC", "Speex": "Speex", "\x80theora": "Theora video",
}

// oggPackets joins up the packets of a file's Vorbis stream. Of streams that
// run side by side it follows the first, and of a chain each link in turn.
type oggPackets struct {
	pages oggPages
	page  page // the current one of the stream

	found    bool   // whether there is a stream to follow
	underWay bool   // whether the pages that start its link are over
	foreign  string // what was found instead

	count  int64 // packets given from this link, the first of which identifies it
	packet []byte
	broken bool // the start of the packet was on a page that is lost
}

// next returns a packet that is valid until the next call. Only the start of
// the comments is kept, and one byte over MaxOggPacket of any other packet.
func (o *oggPackets) next() ([]byte, error) {
	o.packet = o.packet[:0]
	for {
		for len(o.page.lacing) == 0 {
			if err := o.turnPage(); err != nil {
				return nil, err
			}
		}
		part, ends := o.page.cut()
		if !o.broken && !holds(o.packet, 0, commentMagic) {
			o.packet = append(o.packet, part[:min(len(part), MaxOggPacket+1-len(o.packet))]...)
		}
		if ends && !o.broken {
			o.count++
			return o.packet, nil
		}
		o.broken = o.broken && !ends
	}
}

// turnPage looks at one more page, and makes it current if it is of the stream.
func (o *oggPackets) turnPage() error {
	p, err := o.pages.next()
	switch {
	case !o.found && (err != nil || p.flags&pageIsFirst == 0):
		return o.whyNotFound(err == nil)
	case err != nil:
		return err
	case p.flags&pageIsFirst == 0:
		o.underWay = true
		if p.serial != o.page.serial {
			return nil
		}
	case !startsVorbis(p):
		o.noteForeign(p.body)
		return nil
	case o.found && !o.underWay:
		return nil
	default:
		o.found, o.underWay, o.count = true, false, 0
	}
	continues := p.flags&pageContinues != 0
	if follows := o.underWay && p.sequence == o.page.sequence+1; !follows || !continues && len(p.lacing) > 0 {
		o.packet = o.packet[:0]
	}
	o.page, o.broken = p, continues && len(o.packet) == 0
	return nil
}

// startsVorbis reports whether a page opens with a whole identification header.
func startsVorbis(p page) bool {
	const identSize = 30
	packet, ends := p.cut()
	return p.flags&pageContinues == 0 && ends && len(packet) >= identSize && holds(packet, 0, identMagic)
}

func (o *oggPackets) noteForeign(packet []byte) {
	for magic, name := range foreignStreams {
		if holds(packet, 0, magic) {
			o.foreign = name
		}
	}
}

func (o *oggPackets) whyNotFound(sawPage bool) error {
	switch {
	case o.foreign != "":
		return refuse(ErrUnsupported, "Ogg that holds %s, not Vorbis", o.foreign)
	case sawPage:
		return refuse(ErrMalformed, "Ogg that does not start with an intact Vorbis stream")
	}
	return errNoPage
}
