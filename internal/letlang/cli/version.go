package cli

import (
	"fmt"

	"github.com/letlang-go/letc/internal/version"
)

type versionCmd struct{}

func (versionCmd) Run() error {
	_, err := fmt.Print(version.Line("letc"))
	return err
}
