package sdl

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"
)

// The linked binding finds each function by its position, so a difference would call the wrong function.
func TestGlueListsTheLibrarysFunctionsInOrder(t *testing.T) {
	source, err := os.ReadFile("glue/functions.c")
	if err != nil {
		t.Fatal(err)
	}
	var inGlue, inLibrary []string
	for _, match := range regexp.MustCompile(`\(function\)(\w+)`).FindAllSubmatch(source, -1) {
		inGlue = append(inGlue, string(match[1]))
	}
	for field := range reflect.TypeFor[library]().Fields() {
		inLibrary = append(inLibrary, field.Tag.Get("sdl"))
	}
	if !slices.Equal(inGlue, inLibrary) {
		t.Errorf("the glue lists\n%v\nbut the library has\n%v", inGlue, inLibrary)
	}
}

func TestEveryArgumentFitsAMachineWord(t *testing.T) {
	allowed := []reflect.Kind{reflect.Bool, reflect.Int32, reflect.Uint32, reflect.Uintptr, reflect.Pointer, reflect.UnsafePointer, reflect.String}
	for field := range reflect.TypeFor[library]().Fields() {
		if field.Type.Kind() != reflect.Func {
			continue
		}
		if field.Type.NumIn() > maxArguments {
			t.Errorf("%s takes more than %d arguments", field.Name, maxArguments)
		}
		for _, kind := range slices.AppendSeq(slices.Collect(field.Type.Ins()), field.Type.Outs()) {
			if !slices.Contains(allowed, kind.Kind()) {
				t.Errorf("%s uses %s, which the linked binding cannot pass", field.Name, kind)
			}
		}
	}
}
