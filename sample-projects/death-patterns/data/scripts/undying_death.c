// A required finishing attack: only fire will do.
void main()
{
    void self = getlocalvar("self");
    if (getlocalvar("attacktype") != openborconstant("ATK_BURN"))
    {
        changeentityproperty(self, "health", 1);
    }
}
