// Branching: the rest of the game can ask how it fell.
void main()
{
    setglobalvar("herald_burned", getlocalvar("attacktype") == openborconstant("ATK_BURN"));
}
