package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/letlang/compiler/codegen"
	"github.com/letlang-go/letc/internal/letlang/compiler/load"
	"github.com/letlang-go/letc/internal/letlang/compiler/toolchain"
)

// compilation is what run and build share.
type compilation struct {
	includes
	warnings
	errorFormat
	EmitGo     string `placeholder:"FOLDER" help:"Write the generated Go module into this folder."`
	NoOptimize bool   `help:"Make no use of the inferred types."`
	File       string `arg:"" optional:"" help:"The file with main, a project, a folder with main.let, or - for standard input. By default, the project."`

	root string // the file with main
	name string // what the program is called
}

type runCmd struct {
	compilation
	Args []string `arg:"" optional:"" help:"The program's arguments, after --."`
}

func (c *runCmd) Run(s *session) error {
	// Kong takes the first argument for the file even after --. So it is, unless the project is meant.
	afterDashes := slices.Index(s.args, "--") == len(s.args)-len(c.Args)-2
	if afterDashes && c.File != "" && isArgumentOfProject(c.File) {
		c.File, c.Args = "", append([]string{c.File}, c.Args...)
	}
	if err := c.locate(s); err != nil {
		return err
	}
	// Standard error is the program's, so warnings alone are left to check and build.
	module, err := c.translate(s, false)
	if err != nil {
		return err
	}
	binary, err := s.compile(module, toolchain.Host())
	if err != nil {
		return err
	}
	return toolchain.Exec(binary, append([]string{c.name}, c.Args...))
}

// isArgumentOfProject reports whether a word is no program, and the working folder's project has one.
func isArgumentOfProject(word string) bool {
	project := load.FindProject(".")
	if project == nil || word == files.Stdin || load.IsSource(word) || hasMain(word) {
		return false
	}
	_, err := project.MainFile()
	return err == nil || !files.IsRegular(word)
}

const mainFile = "main.let"

func hasMain(folder string) bool { return files.IsRegular(filepath.Join(folder, mainFile)) }

type buildCmd struct {
	Output string `short:"o" placeholder:"PATH" help:"Where to put the binary: a file or a folder. By default it is named after the source."`
	compilation
}

func (c *buildCmd) Run(s *session) error {
	if err := c.locate(s); err != nil {
		return err
	}
	if c.EmitGo != "" && c.Output == "" {
		_, err := c.translate(s, true)
		return err
	}
	target, output := toolchain.Requested(), c.Output
	if output == "" || files.IsFolder(output) || os.IsPathSeparator(output[len(output)-1]) {
		output = filepath.Join(output, c.name+target.Suffix())
	}
	if err := toolchain.CheckOutput(output); err != nil {
		return err
	}
	module, err := c.translate(s, true)
	if err != nil {
		return err
	}
	binary, err := s.compile(module, target)
	if err != nil {
		return err
	}
	return toolchain.Deliver(binary, output)
}

// locate finds the file with main, and the program's name.
func (c *compilation) locate(s *session) error {
	s.format = c.ErrorFormat
	named := c.File != ""
	if !named {
		paths, err := orProject(nil)
		if err != nil {
			return err
		}
		c.File = paths[0]
	}
	c.root = c.File
	if c.File != files.Stdin && files.IsFolder(c.File) {
		c.root = filepath.Join(c.File, mainFile)
	}
	if c.File != files.Stdin && files.IsRegular(filepath.Join(c.File, load.Manifest)) {
		project := load.FindProject(c.File)
		c.name = project.Binary
		// A folder that is named stands for its own main.let, whatever a manifest says.
		if !named || !hasMain(c.File) {
			root, err := project.MainFile()
			if err != nil {
				return err
			}
			c.root = root
		}
	}
	if name := strings.TrimSuffix(filepath.Base(c.root), ".let"); name != files.Stdin {
		c.name = cmp.Or(c.name, name)
	}
	c.name = cmp.Or(c.name, "main")
	return nil
}

// translate checks the program and returns it as Go, which it emits if asked to.
func (c *compilation) translate(s *session, showWarnings bool) (toolchain.Module, error) {
	program, err := s.checkToCompile([]string{c.root}, c.includes, c.warnings)
	if err != nil {
		return nil, err
	}
	if showWarnings {
		s.report(program.Diagnostics)
	}
	module, err := codegen.Generate(program, codegen.Options{NoOptimize: c.NoOptimize})
	if err == nil && c.EmitGo != "" {
		err = toolchain.Module(module).Emit(c.EmitGo, codegen.Header)
	}
	return module, err
}

// compile returns the path of a module's binary in the cache.
func (s *session) compile(module toolchain.Module, target toolchain.Target) (binary string, err error) {
	err = toolchain.Interruptibly(func(ctx context.Context) error {
		cache, err := toolchain.OpenCache()
		if err == nil {
			binary, err = cache.Build(ctx, module, target)
		}
		return err
	})
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") { // it may quote the go command
			s.fail(errors.New(strings.TrimSpace(line)))
		}
		return "", errReported
	}
	return binary, nil
}
