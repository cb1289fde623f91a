version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - depguard
  settings:
    # Imports run one way: each layer lists those below it. The public packages lie above all but devtools.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["**/internal/base/**", "!$test"]
          deny: &module
            - pkg: github.com/cllint/cllint
              desc: imports run one way; see docs/architecture.md
          allow:
            - github.com/cllint/cllint/internal/base
        values:
          list-mode: lax
          files: ["**/internal/host/ir/**", "**/internal/host/sym/**", "**/internal/host/value/**", "**/internal/host/arith/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host/ir
            - github.com/cllint/cllint/internal/host/sym
            - github.com/cllint/cllint/internal/host/value
            - github.com/cllint/cllint/internal/host/arith
        opencl:
          list-mode: lax
          files: ["**/internal/opencl/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host/ir
            - github.com/cllint/cllint/internal/host/sym
            - github.com/cllint/cllint/internal/host/value
            - github.com/cllint/cllint/internal/host/arith
            - github.com/cllint/cllint/internal/opencl
        engine:
          list-mode: lax
          files: ["**/internal/host/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host
            - github.com/cllint/cllint/internal/opencl
        front:
          list-mode: lax
          files: ["**/internal/front/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host/ir
            - github.com/cllint/cllint/internal/host/sym
            - github.com/cllint/cllint/internal/host/value
            - github.com/cllint/cllint/internal/host/arith
            - github.com/cllint/cllint/internal/opencl
            - github.com/cllint/cllint/internal/front
        kernel:
          list-mode: lax
          files: ["**/internal/kernel/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host
            - github.com/cllint/cllint/internal/opencl
            - github.com/cllint/cllint/internal/front
            - github.com/cllint/cllint/internal/kernel
        rules:
          list-mode: lax
          files: ["**/internal/rules/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host
            - github.com/cllint/cllint/internal/opencl
            - github.com/cllint/cllint/internal/front
            - github.com/cllint/cllint/internal/kernel
            - github.com/cllint/cllint/internal/rules
        project:
          list-mode: lax
          files: ["**/internal/project/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host
            - github.com/cllint/cllint/internal/opencl
            - github.com/cllint/cllint/internal/front
            - github.com/cllint/cllint/internal/kernel
            - github.com/cllint/cllint/internal/rules
            - github.com/cllint/cllint/internal/project
        harness:
          list-mode: lax
          files: ["**/internal/harness/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host
            - github.com/cllint/cllint/internal/opencl
            - github.com/cllint/cllint/internal/front
            - github.com/cllint/cllint/internal/kernel
            - github.com/cllint/cllint/internal/rules
            - github.com/cllint/cllint/internal/project
            - github.com/cllint/cllint/internal/harness
        app:
          list-mode: lax
          files: ["**/internal/app/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/host
            - github.com/cllint/cllint/internal/opencl
            - github.com/cllint/cllint/internal/front
            - github.com/cllint/cllint/internal/kernel
            - github.com/cllint/cllint/internal/rules
            - github.com/cllint/cllint/internal/project
            - github.com/cllint/cllint/internal/harness
            - github.com/cllint/cllint/internal/app
        config:
          list-mode: lax
          files: ["**/internal/project/config/**", "!$test"]
          deny: *module
          allow:
            - github.com/cllint/cllint/internal/base
            - github.com/cllint/cllint/internal/opencl
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
