# Publishing a draft release sends its files, as they were built and tried, to npm and PyPI.
name: Publish

on:
  release:
    types: [released]

permissions:
  contents: read
  id-token: write

env:
  GH_REPO: ${{ github.repository }}
  GH_TOKEN: ${{ github.token }}
  TAG: ${{ github.event.release.tag_name }}

jobs:
  npm:
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: gh release download "$TAG" --pattern '*.tgz'
      - name: Publish each platform's package, and then the one that depends on them
        env:
          # Only for the first release: npm can trust this workflow once a package exists.
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          if [[ -n $NPM_TOKEN ]]; then npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"; fi
          for file in ./skillpeek-cli-*.tgz "./skillpeek-${TAG#v}.tgz"; do
            name=$(tar -xOf "$file" package/package.json | jq -r .name)
            # A run that failed half way can be run again.
            if [[ -z $(npm view "$name@${TAG#v}" version 2>/dev/null) ]]; then
              npm publish "$file" --access public --provenance
            fi
          done

  pypi:
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - run: gh release download "$TAG" --pattern '*.whl' --dir dist
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          skip-existing: true
