# Builds the site, offers it as a zip, and puts it on GitHub Pages. docs/site.md has the steps.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: python3 run.py site -o site
      - uses: actions/upload-artifact@v7
        with:
          name: sevens-out-site
          path: site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # Apart, so that the zip is there even where Pages is switched off.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
