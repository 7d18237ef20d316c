package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Both sides are read as text, so that this needs no C compiler. Each symbol is described
// in cgo's words: a variable as "C.int32_t", a function as "(*C.char, C.int) C.int32_t".
func TestHeaderEqualsExports(t *testing.T) {
	declared := cSymbols(t, "../../include/ail.h", `(?m)^AIL_API ([^;]*);`)
	exported := cSymbols(t, "variables.c", `(?m)^(\w.*) = .*;`)
	addGoExports(t, exported)
	if len(declared) == 0 {
		t.Fatal("found nothing in the header")
	}
	for name, got := range declared {
		if want := exported[name]; got != want {
			t.Errorf("%s is declared as %q, but exported as %q", name, got, want)
		}
	}
	for name := range exported {
		if _, ok := declared[name]; !ok {
			t.Errorf("%s is exported, but not declared", name)
		}
	}
}

var (
	functionPointer = regexp.MustCompile(`\w+ \(\*(\w+)\)\([^)]*\)`)
	qualifier       = regexp.MustCompile(`\b(const|volatile) `)
	typeAndName     = regexp.MustCompile(`^(\w+) (\*?)(\w+)$`)
)

// cSymbols describes the declarations that pattern captures in a file.
func cSymbols(t *testing.T, file, pattern string) map[string]string {
	text, err := os.ReadFile(file)
	check(t, err)
	symbols := map[string]string{}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
		declaration := functionPointer.ReplaceAllString(qualifier.ReplaceAllString(match[1], ""), "void *$1")
		head, list, isFunction := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
		description, name := cgoType(t, head)
		if isFunction {
			var parameters []string
			for parameter := range strings.SplitSeq(list, ",") {
				if parameter != "void" {
					kind, _ := cgoType(t, parameter)
					parameters = append(parameters, kind)
				}
			}
			description = signature(parameters, description)
		}
		symbols[name] = description
	}
	return symbols
}

func cgoType(t *testing.T, declaration string) (kind, name string) {
	parts := typeAndName.FindStringSubmatch(strings.TrimSpace(declaration))
	if parts == nil {
		t.Fatalf("cannot read the declaration %q", declaration)
	}
	kind, name = parts[2]+"C."+parts[1], parts[3]
	switch kind {
	case "C.void":
		kind = ""
	case "*C.void":
		kind = "unsafe.Pointer"
	}
	return kind, name
}

func addGoExports(t *testing.T, symbols map[string]string) {
	names, err := filepath.Glob("*.go")
	check(t, err)
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		check(t, err)
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && isExport(f) {
				symbols[f.Name.Name] = signature(fieldTypes(f.Type.Params), strings.Join(fieldTypes(f.Type.Results), ", "))
			}
		}
	}
}

func isExport(f *ast.FuncDecl) bool {
	return f.Doc != nil && f.Doc.List[len(f.Doc.List)-1].Text == "//export "+f.Name.Name
}

func fieldTypes(fields *ast.FieldList) (kinds []string) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		for range max(len(field.Names), 1) {
			kinds = append(kinds, types.ExprString(field.Type))
		}
	}
	return kinds
}

func signature(parameters []string, result string) string {
	return strings.TrimSpace("(" + strings.Join(parameters, ", ") + ") " + result)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
