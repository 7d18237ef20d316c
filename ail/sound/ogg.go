package sound

func newOgg(*input, int64) (decoder, error) {
	return nil, refuse(ErrUnsupported, "it is not WAV or VOC")
}
