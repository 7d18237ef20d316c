//go:build ail_null

package backend

import "github.com/goail/goail/backend/null"

var built = []Driver{null.Driver{}}
