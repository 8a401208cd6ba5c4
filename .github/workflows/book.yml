# Publishes the book. First choose "GitHub Actions" as the source in Settings > Pages.
# Then run this from the Actions tab. To publish on every push to main as well,
# set the repository variable PUBLISH_BOOK to true.
name: book

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency: book

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || vars.PUBLISH_BOOK == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: make book
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/book

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
