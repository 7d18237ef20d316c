package oto

import (
	"github.com/goail/goail/backend/internal/otocontext"
	"github.com/goail/goail/backend/internal/waveout"
)

var open = (&otocontext.Context{Layout: otocontext.LayoutOf("windows"), CheckDevice: waveout.Check, Fallback: waveout.Open}).Open
