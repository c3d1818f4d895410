package yacc

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/files/save"
)

// checkOutputs refuses to write over the grammar, or over anything else that a person may have written.
func (j job) checkOutputs() error {
	switch {
	case sameFile(j.input, j.output) || sameFile(j.input, j.report):
		return fmt.Errorf("the output would overwrite the grammar %s", files.Name(j.input))
	case j.output != os.DevNull && sameFile(j.output, j.report):
		return errors.New("-o and -v name the same file")
	}
	return errors.Join(checkOld(j.output, "a generated Go file", isGenerated), checkOld(j.report, "a report on states", reportStart.MatchString))
}

// checkOld returns an error if a path has a file that is neither blank nor of some kind.
func checkOld(path, kind string, isOfKind func(string) bool) error {
	if !files.IsRegular(path) {
		return nil
	}
	content, err := os.ReadFile(path)
	if text := string(content); err != nil || strings.TrimSpace(text) == "" || isOfKind(text) {
		return err
	}
	return fmt.Errorf("will not overwrite %s, which is not %s; remove it, or choose another path", path, kind)
}

// reportStart matches what -v writes first, in letyacc and in goyacc.
var reportStart = regexp.MustCompile(`\A\s*(0: .*\s+)*state 0\r?\n`)

// isGenerated reports whether Go source says that it is generated, or has the
// import that shows goyacc's work where that line has been removed.
func isGenerated(text string) bool {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.ParseComments)
	isGoyaccs := func(spec *ast.ImportSpec) bool { return spec.Name.String() == "__yyfmt__" }
	return ast.IsGenerated(file) || slices.ContainsFunc(file.Imports, isGoyaccs)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	if a == files.Stdin {
		infoA, errA = os.Stdin.Stat()
	}
	infoB, errB := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}

// writeFile writes a file whole or not at all. It also takes a device, such as /dev/stdout.
func writeFile(path string, data []byte) error {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	return save.File(path, data)
}

// pathFrom returns the path of a file from a folder, as a line directive in
// that folder needs it. Where there is none, the file's name has to do.
func pathFrom(dir, file string) string {
	absDir, dirErr := filepath.Abs(dir)
	absFile, fileErr := filepath.Abs(file)
	path, err := filepath.Rel(absDir, absFile)
	if errors.Join(dirErr, fileErr, err) != nil {
		return filepath.Base(file)
	}
	return filepath.ToSlash(path)
}
