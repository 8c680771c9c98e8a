// Only fire finishes a troll.
void main()
{
    void self = getlocalvar("self");

    if (getlocalvar("attacktype") != openborconstant("ATK_BURN"))
    {
        changeentityproperty(self, "health", 1);
        log("The troll shrugs it off.\n");
    }
}
