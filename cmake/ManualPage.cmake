# Turns a program's --help into its manual page, so that the flags are described once.
# Run as: cmake -DPROGRAM=… -DVERSION=… -DDOCS=… -DOUTPUT=… -P ManualPage.cmake

cmake_path(GET PROGRAM FILENAME name)
string(TOUPPER ${name} title)
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE page COMMAND_ERROR_IS_FATAL ANY)

string(REPLACE "\\" "\\e" page "${page}")
string(REPLACE "-" "\\-" page "${page}")
# "Usage:" and the summary; then each "Heading:"; then each "  term  what it means".
string(REGEX REPLACE "^Usage: ([^\n]*)\n([^\n]*)\n"
       ".SH NAME\n${name} \\\\- \\2\n.SH SYNOPSIS\n\\1\n" page "${page}")
string(REGEX REPLACE "\n\n([^\n ][^\n]*):\n" "\n.SH \"\\1\"\n" page "${page}")
string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" page "${page}")
string(REPLACE "\n\n" "\n.PP\n" page "${page}")

file(WRITE ${OUTPUT} ".TH ${title} 1 \"\" \"Heptagon ${VERSION}\"\n${page}"
  ".SH \"Exit status\"\n0 on success; 2 for a wrong call or a bad file, with the cause on stderr.\n"
  ".SH \"See also\"\nThe manual in ${DOCS}.\n")
