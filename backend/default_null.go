//go:build ail_null

package backend

import "github.com/goail/goail/backend/null"

type defaultDriver = null.Driver
