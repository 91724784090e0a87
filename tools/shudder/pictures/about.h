/* What --help says of the three subcommands, also in a build that lacks them. */
#ifndef SHUDDER_ABOUT_H
#define SHUDDER_ABOUT_H

#define PLOT_SUMMARY "Draw the motion, with its layers or mixer, or its spectrum, as PNG or SVG."
#define PREVIEW_SUMMARY "Film what each camera sees on a simple set, as MP4 or GIF."
#define VIEW_SUMMARY "Play in a window, with sliders, and reload whenever a file is saved."

#endif
