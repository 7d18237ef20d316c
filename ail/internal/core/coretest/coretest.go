// Package coretest helps to test the players that use package core.
package coretest

import (
	"runtime/metrics"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail/internal/core"
)

// ForcedCollections calls f, waits until any [core.Core.ReturnMemory] has taken effect, and returns how many garbage
// collections were forced meanwhile. It must be called inside synctest.Test.
func ForcedCollections(f func()) uint64 {
	count := []metrics.Sample{{Name: "/gc/cycles/forced:gc-cycles"}}
	metrics.Read(count)
	before := count[0].Value.Uint64()
	f()
	time.Sleep(2 * core.ReturnDelay)
	synctest.Wait()
	metrics.Read(count)
	return count[0].Value.Uint64() - before
}
