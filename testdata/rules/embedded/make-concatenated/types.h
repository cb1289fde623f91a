typedef int cell;
