//go:build !windows && (cgo || !(android || ios || freebsd))

package oto

import (
	"runtime"

	"github.com/goail/goail/backend/internal/otocontext"
)

var open = (&otocontext.Context{Layout: otocontext.LayoutOf(runtime.GOOS)}).Open
