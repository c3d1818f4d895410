// Package goyacc runs goyacc on a grammar's rules, and checks the tables that it writes.
// goyacc sees none of the grammar's Go code; package gofile places that.
package goyacc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// inputName is what goyacc calls the grammar.
const inputName = "letyacc-input.y"

// A Parser is what goyacc has written: declarations with no package clause, and no line directives.
type Parser struct {
	Code   string
	Tables lr.Goyacc
}

var directive = regexp.MustCompile(`(?m)^(//line |// Code generated ).*\n`)

// lastWords end every file that goyacc has written in full.
const lastWords = "/* stack new state and value */\n}"

// Run has goyacc make the parser of a's grammar, in a temporary folder. The
// program is the goyacc to run, or "" for that of [Version]. Where goyacc's tables
// make other moves than a, the parser gets a's; or with keepMoves, a warning.
//
// If the fault is the grammar's, the error is a diag.List; any other says why
// goyacc could not be run.
func Run(ctx context.Context, a *automaton.Automaton, program string, keepMoves bool) (*Parser, diag.List, error) {
	if mistakes := checkRoom(a); mistakes != nil {
		return nil, nil, mistakes
	}
	code, err := generate(ctx, a.Grammar, program)
	if err != nil {
		return nil, nil, err
	}
	p := readParser(a.Grammar, directive.ReplaceAllString(code, ""))
	lost, err := p.compare(a)
	if lost == nil || keepMoves {
		return p, lost, err
	}
	return readParser(a.Grammar, p.withTables(a)), nil, nil
}

func generate(ctx context.Context, g *grammar.Grammar, program string) (string, error) {
	temp, err := filepath.Abs(os.TempDir()) // the programs below run in other folders
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(temp, "letyacc")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, inputName), g.WithoutGo(), 0o666); err != nil {
		return "", err
	}
	// goyacc would blame the grammar if it could not create this file.
	output := filepath.Join(dir, "y.go")
	if err := os.WriteFile(output, nil, 0o666); err != nil {
		return "", err
	}
	if program == "" {
		program, err = find(ctx, dir, filepath.Dir(g.File.Name()))
	} else {
		program, err = named(program)
	}
	if err != nil {
		return "", err
	}

	cmd := exec.CommandContext(ctx, program, "-p", g.Prefix, "-o", "y.go", "-v", "", inputName)
	cmd.Dir = dir
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		if list := diagnostics(g, stderr.String()); len(list) > 0 {
			return "", list
		}
		return "", errors.New(strings.TrimSpace(fmt.Sprintf("cannot run goyacc: %v\n%s", err, &stderr)))
	}
	code, err := os.ReadFile(output)
	if err == nil && !bytes.HasSuffix(bytes.TrimSpace(code), []byte(lastWords)) {
		err = cutShort(output)
	}
	return string(code), err
}

// cutShort says why goyacc's output is incomplete. goyacc ignores a failure to
// write, so this tries again.
func cutShort(output string) error {
	file, err := os.OpenFile(output, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		_, err = file.Write(make([]byte, 1<<16))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("goyacc could not write its output: %w", err)
	}
	return fmt.Errorf("goyacc wrote no whole parser in %s", os.TempDir())
}
