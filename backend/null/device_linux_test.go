package null_test

import (
	"testing"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/null"
)

func TestScenarios(t *testing.T) {
	devicetest.Setup{Config: backend.Config{Driver: null.Driver{}}}.Run(t, devicetest.Basics...)
}
