name: course

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"  # weekly, against the newest dependencies
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      TORCH: ${{ github.event_name == 'schedule' && 'torch' || 'torch==2.13.0' }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.15' || '3.11' }}
      - name: Allow the user namespaces that the grading sandbox needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: github.event_name == 'schedule'
        run: uv lock --upgrade
      - run: bash .ci/run

  colab:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: bash .ci/colab

  book:
    if: github.ref == 'refs/heads/main' && github.event_name != 'schedule'
    needs: checks
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run --locked --extra book coursekit book
      - uses: actions/upload-pages-artifact@v3
        with:
          path: book
      - id: publish
        uses: actions/deploy-pages@v4
